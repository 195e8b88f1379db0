# saltrender snapshot: files/etc_plain@db1.yaml
path: /etc/plain
state: app | file.managed | /etc/plain
contents: |
  other
