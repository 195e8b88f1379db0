# The minion of every case, under the case's own config and grains. Roots are relative to the case.
id: web1.example.com
file_roots: {base: [salt]}
pillar_roots: {base: [pillar]}
grains:
  os: Ubuntu
  os_family: Debian
  osfullname: Ubuntu
  osrelease: '16.04'
  osrelease_info: [16, 4]
  osmajorrelease: 16
  osfinger: Ubuntu-16.04
  oscodename: xenial
  osarch: amd64
  cpuarch: x86_64
  kernel: Linux
  init: systemd
  host: web1
  domain: example.com
  fqdn: web1.example.com
  num_cpus: 4
  mem_total: 8192
  ipv4: [127.0.0.1, 192.0.2.10]
