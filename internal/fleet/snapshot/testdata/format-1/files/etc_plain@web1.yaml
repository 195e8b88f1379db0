# saltrender snapshot: files/etc_plain@web1.yaml
path: /etc/plain
state: app | file.managed | /etc/plain
contents: |
  a
    b
