agent:
  server: mon1.example.com
  port: 8125
