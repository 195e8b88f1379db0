base:
  '*':
    - users
    - monitoring
  'os_family:Debian':
    - match: grain
    - apt
  'web*':
    - nginx
  'db*':
    - postgres
