/etc/monitor/agent.toml:
  file.managed:
    - makedirs: true
    - mode: '0600'
    - contents: |
        host = "{{ grains.fqdn }}"
        servers = {{ pillar.monitoring.servers }}
        token = "{{ pillar.monitoring.api_token }}"
