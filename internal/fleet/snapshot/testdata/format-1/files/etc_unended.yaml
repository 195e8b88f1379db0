# saltrender snapshot: files/etc_unended.yaml
path: /etc/unended
state: app | file.managed | /etc/unended
contents: |-
  a
  b
