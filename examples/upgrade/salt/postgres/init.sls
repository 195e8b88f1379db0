postgresql:
  pkg.installed: []

postgresql-service:
  service.running:
    - name: postgresql
  require:
    - pkg: postgresql
