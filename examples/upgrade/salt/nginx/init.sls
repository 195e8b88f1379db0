include:
  - certificates

nginx:
  pkg.installed: []
  service.running:
    - require:
      - pkg: nginx
      - sls: certificates
