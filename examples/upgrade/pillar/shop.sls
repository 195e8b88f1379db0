domains:
  - shop.example.com
