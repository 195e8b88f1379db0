postgres:
  app_password: example-password-8d1b
  settings:
    max_connections: 200
    work_mem: 16MB
