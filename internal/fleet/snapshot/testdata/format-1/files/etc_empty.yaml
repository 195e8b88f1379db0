# saltrender snapshot: files/etc_empty.yaml
path: /etc/empty
state: app | file.managed | /etc/empty
contents: ''
