{%- from 'nginx/map.jinja' import nginx with context %}

nginx:
  pkg.installed:
    - name: {{ nginx.package }}
  service.running:
    - name: {{ nginx.service }}
    - enable: true
    - require:
      - pkg: nginx

/etc/nginx/nginx.conf:
  file.managed:
    - source: salt://nginx/files/nginx.conf.jinja
    - template: jinja
    - context:
        nginx: {{ nginx | json }}
    - watch_in:
      - service: nginx

{%- for name, site in nginx.sites | dictsort %}

{{ nginx.sites_dir }}/{{ name }}.conf:
  file.managed:
    - source: salt://nginx/files/site.conf.jinja
    - template: jinja
    - context:
        site: {{ site | json }}
    - watch_in:
      - service: nginx
{%- endfor %}
