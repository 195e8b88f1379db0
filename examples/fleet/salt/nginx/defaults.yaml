package: nginx
service: nginx
worker_connections: 1024
sites: {}
