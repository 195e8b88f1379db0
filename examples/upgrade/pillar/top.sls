base:
  '*':
    - agent
  'web1*':
    - shop
