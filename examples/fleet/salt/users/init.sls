{%- for name, user in salt['pillar.get']('users', {}) | dictsort %}
{{ name }}:
  user.present:
    - fullname: {{ user.fullname | json }}
    - groups:
      - {{ 'sudo' if grains.os_family == 'Debian' else 'wheel' }}
{% endfor %}
