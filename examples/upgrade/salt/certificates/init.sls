{% for domain in pillar.get('domains', []) %}
certificate-{{ domain }}:
  cmd.run:
    - name: certbot certonly --standalone --non-interactive -d {{ domain }}
    - creates: /etc/letsencrypt/live/{{ domain }}
{% endfor %}
