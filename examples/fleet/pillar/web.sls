nginx:
  worker_connections: 4096
  sites:
    shop:
      port: 80
      names: [shop.example.com, www.shop.example.com]
      upstream: http://127.0.0.1:8000
