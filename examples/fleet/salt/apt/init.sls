{%- set enabled = {} %}
{%- for name, repo in pillar.apt.repos.items() if repo.get('enabled', true) %}
  {%- do enabled.update({name: repo}) %}
{%- endfor %}

# The outage. Printing a map worked on Salt 2017.7. On 2018.3 it prints
# {u'main': {u'source': u'deb [arch=amd64] ...'}}, which is not YAML.
apt-sources:
  file.managed:
    - name: /etc/apt/sources.list.d/site.list
    - source: salt://apt/site.list.jinja
    - template: jinja
    - mode: '0644'
    - defaults:
        repos: {{ enabled }}
