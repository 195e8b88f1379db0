apt:
  repos:
    main:
      about: 'Mirror: internal'
      source: deb [arch=amd64] http://mirror.example.com/{{ grains.os | lower }} {{ grains.oscodename }} main
    testing:
      about: Release candidates
      source: deb http://mirror.example.com/testing {{ grains.oscodename }} main
      enabled: false

users:
  deploy:
    fullname: Deployment account

monitoring:
  servers: [mon1.example.com, mon2.example.com]
  api_token: example-token-4f9c2e71
