base:
  '*':
    - agent
  'web*':
    - nginx
  'db*':
    - postgres
