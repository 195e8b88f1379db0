postgresql:
  pkg.installed: []
  service.running:
    - watch:
      - file: /etc/postgresql/conf.d/site.conf

/etc/postgresql/conf.d/site.conf:
  file.managed:
    - source: salt://postgres/files/site.conf.jinja
    - template: jinja
    - makedirs: true

app-role:
  postgres_user.present:
    - name: app
    - password: {{ pillar.postgres.app_password | json }}
    - require:
      - service: postgresql
