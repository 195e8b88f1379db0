pillar: |
  name: web
  port: 8080
  ratio: 0.25
  enabled: true
  nothing: null
  accent: "caf\u00e9"
  motd: |
    Welcome to "web".
    It's	tabbed.
  users: [ann, bob, Cy]
  ports: [443, 80, 22]
  app:
    name: shop
    version: '1.10'
    workers: 4
    banner: "two\nlines"
    paths: {log: /var/log/shop, run: /run/shop}
    flags: [-v, --color=no]
    tls: false
  hosts:
    - {name: db1, ip: 10.0.0.1, role: db, weight: 2}
    - {name: Web2, ip: 192.0.2.7, role: Web, weight: 1}
    - {name: web1, ip: '2001:db8::1', role: web, weight: 2, backup: true}
  codes: {404: missing, 200: ok}
  by_os: {Debian: {pkg: apache2}, RedHat: {pkg: httpd}, default: {pkg: www}}
files:
  salt/lib/macros.jinja: |
    {% set shared = 'lib' %}
    {% macro pair(k, v='none') %}{{ k }}={{ v }}{% endmacro %}
    {% macro wrap() %}<{{ caller() }}>{% endmacro %}
    {% macro peek() %}{{ a | default('unseen') }}{% endmacro %}
  salt/lib/part.jinja: |
    part {{ a | default('-') }} {{ x | default('-') }}{% set b = 'inner' %}
  salt/lib/near.jinja: |
    {% from './macros.jinja' import shared %}{{ shared }}
  salt/lib/base.jinja: |
    {% set title = 'base' %}[{% block head %}head {{ title }}{% endblock %}|{% block body %}body{% endblock %}]
  salt/lib/defaults.yaml: |
    app: {name: default, workers: 1, paths: {etc: /etc/shop}, flags: [-q]}
    mode: 0644
    since: 2020-01-02
    note: "a\nb"
  salt/lib/data.json: |
    {"b": [1, 2.5, null], "a": {"é": true}}
  salt/common.sls: |
    common-pkg:
      pkg.installed:
        - name: curl
