# saltrender snapshot: files/etc_latin.yaml
path: /etc/latin
state: app | file.managed | /etc/latin
lines:
- a
- !!binary |
  Y2Fm6Q==
- ''
