# saltrender snapshot: order/states@web1.yaml
compiled:
- app | file.managed | /etc/plain
- app | file.managed | /etc/unended
- app | file.managed | /etc/crlf
- app | file.managed | /etc/latin
- app | file.managed | /bin/data
- app | file.managed | /etc/empty
- base | pkg.installed | tools | git
- base | pkg.installed | tools | vim
run:
- base | pkg.installed | tools | vim
- base | pkg.installed | tools | git
- app | file.managed | /etc/plain
- app | file.managed | /etc/unended
- app | file.managed | /etc/crlf
- app | file.managed | /etc/latin
- app | file.managed | /bin/data
- app | file.managed | /etc/empty
included_by:
  base: app
