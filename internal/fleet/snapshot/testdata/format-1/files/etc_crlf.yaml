# saltrender snapshot: files/etc_crlf.yaml
path: /etc/crlf
state: app | file.managed | /etc/crlf
lines:
- "a\r"
- "b\r"
- ''
