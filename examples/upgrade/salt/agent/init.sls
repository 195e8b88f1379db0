agent:
  pkg.installed: []
  service.running:
    - watch:
      - file: /etc/agent/agent.yml

/etc/agent/agent.yml:
  file.serialize:
    - dataset_pillar: agent
    - mode: '0600'
    - require:
      - pkg: agent
