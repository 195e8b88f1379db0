- name: json-query-arithmetic
  about: the numeric functions of JMESPath
  template: |
    {%- set d = {'n': [3, -1.5, 2], 'none': []} %}
    {%- for q in ['sum(n)', 'avg(n)', 'avg(none)', 'sum(none)', 'abs(n[1])', 'abs(`-4`)', 'ceil(n[1])', 'floor(n[1])', 'min(n)', 'max(n)', 'max(none)', 'sort(n)'] %}
    {{ q }}: {{ d | json_query(q) }}
    {%- endfor %}
  want:
    2017.7 2018.3 2019.2:
      error: 'SaltRenderError: Jinja syntax error: no filter named ''json_query''; line 3'
    3004 3006 3007 3008 safe:
      text: |2

        sum(n): 3.5
        avg(n): 1.1666666666666667
        avg(none): None
        sum(none): 0
        abs(n[1]): 1.5
        abs(`-4`): 4
        ceil(n[1]): -1
        floor(n[1]): -2
        min(n): -1.5
        max(n): 3
        max(none): None
        sort(n): [-1.5, 2, 3]
- name: json-query-by-expression
  about: the functions of JMESPath that take an expression, merge maps or convert
  template: |
    {%- set d = {'hosts': [{'name': 'b', 'port': 80}, {'name': 'a', 'port': 443}], 'x': {'k': 1}, 'y': {'k': 2, 'l': '3'} } %}
    {%- for q in ['sort_by(hosts, &name)[].port', 'min_by(hosts, &port).name', 'max_by(hosts, &port).name', 'map(&port, hosts)', 'merge(x, y)',
                  'to_number(y.l)', 'to_number(x)', 'to_string(y)', 'to_array(x)', 'type(hosts)', 'type(y.l)'] %}
    {{ q }}: {{ d | json_query(q) | json }}
    {%- endfor %}
  want:
    2017.7 2018.3 2019.2:
      error: 'SaltRenderError: Jinja syntax error: no filter named ''json_query''; line 4'
    3004 3006 3007 3008 safe:
      text: |2

        sort_by(hosts, &name)[].port: [443, 80]
        min_by(hosts, &port).name: "b"
        max_by(hosts, &port).name: "a"
        map(&port, hosts): [80, 443]
        merge(x, y): {"k": 2, "l": "3"}
        to_number(y.l): 3
        to_number(x): null
        to_string(y): "{\"k\":2,\"l\":\"3\"}"
        to_array(x): [{"k": 1}]
        type(hosts): "array"
        type(y.l): "string"
- name: network-subnets
  about: network functions that need no host
  template: |
    {{ salt['network.ip_in_subnet']('192.0.2.7', '192.0.2.0/24') }} {{ salt['network.ip_in_subnet']('198.51.100.7', '192.0.2.0/24') }}
    {{ salt['network.ip_in_subnet'](['198.51.100.7', '192.0.2.7'], '192.0.2.0/24') }} {{ salt['network.ip_in_subnet']('192.0.2.7', 'nonsense') }}
    {{ salt['network.calc_net']('192.0.2.77', '255.255.255.192') }} {{ salt['network.calc_net']('192.0.2.77/28') }}
    {{ salt['network.convert_cidr']('192.0.2.77/26') | json }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        True False
        True False
        192.0.2.64/26 192.0.2.64/28
        {"netmask": "255.255.255.192", "network": "192.0.2.64"}
    3004 3006 3007 3008 safe:
      text: |
        True False
        True False
        192.0.2.64/26 192.0.2.64/28
        {"broadcast": "192.0.2.127", "netmask": "255.255.255.192", "network": "192.0.2.64"}
- name: ip-options-of-an-interface
  about: an address with a prefix is classed by its address
  template: |
    {{ '10.1.2.3/8' | is_ipv4('private') }} {{ '10.1.2.3/8' | is_ipv4('public') }} {{ '127.0.0.1/8' | is_ip('loopback') }}
    {{ '::1/128' | is_ipv6('loopback') }} {{ '::1/64' | is_ipv6('loopback') }} {{ 'fe80::1/64' | is_ipv6('link-local') }}
  want:
    2017.7 3004 3006 3007 3008 safe:
      text: |
        True False True
        True False True
    2018.3 2019.2:
      text: |
        True False True
        False False False
- name: match-ifelse-targets
  about: match.ifelse takes the first pair that matches, or else its last argument
  template: |
    {{ salt['match.ifelse']('no-such-minion', 'a', '*', 'b', 'c') }} {{ salt['match.ifelse']('no-such-minion', 'a', 'c') }}
    {{ salt['match.ifelse'](false, 'a', true, 'b', 'c') }} {{ salt['match.ifelse']('alone') }}
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja error: ''match.ifelse'''
    2019.2 3004:
      error: 'SaltRenderError: Jinja error: ''match.ifelse'' KeyError: ''match.ifelse'' ; line 1'
    3006 3007 3008 safe:
      text: |
        b c
        b alone
- name: slsutil-update-options
  about: slsutil.update changes its first argument, shallowly or with lists joined
  template: |
    {%- set a, b, c = {'m': {'x': [1]} }, {'m': {'x': [1]} }, {'m': {'x': [1]} } %}
    {%- do salt['slsutil.update'](a, {'m': {'y': 2} }) %}
    {%- do salt['slsutil.update'](b, {'m': {'y': 2} }, recursive_update=false) %}
    {%- do salt['slsutil.update'](c, {'m': {'x': [2, 1]} }, merge_lists=true) %}
    {{ a | json }} {{ b | json }} {{ c | json }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |2

        {"m": {"x": [1], "y": 2}} {"m": {"y": 2}} {"m": {"x": [1, 2]}}
- name: config-option-wildcard
  about: a wildcard gathers options from every place, the configuration first
  template: |
    {{ salt['config.option']('site.*', wildcard=true) | json }} {{ salt['config.option']('nowhere.*', 'none', wildcard=true) }}
  pillar: |
    site.name: from pillar
    site.rack: 4
  config:
    site.name: from config
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja error: option() got an unexpected keyword argument ''wildcard'''
    '2019.2':
      error: 'SaltRenderError: Jinja error: option() got an unexpected keyword argument ''wildcard'' TypeError: option() got an unexpected keyword argument ''wildcard'' ; line 1'
    3004 3006 3007 3008 safe:
      text: |
        {"site.name": "from config", "site.rack": 4} none
- name: grains-sanitize
  about: sanitize hides what names the machine, if it reads as true
  template: |
    {%- for flag in [true, 'True', 1, 0, 'no'] %}
    {{ salt['grains.item']('id', sanitize=flag) | json }}
    {%- endfor %}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |2

        {"id": "MINION.DOMAINNAME"}
        {"id": "MINION.DOMAINNAME"}
        {"id": "MINION.DOMAINNAME"}
        {"id": "web1.example.com"}
        {"id": "web1.example.com"}
- name: raise-exception-by-name
  about: test.raise_exception gives False for a class that Python lacks
  template: |
    {{ salt['test.raise_exception']('NoSuchError') }}
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja error: ''test.raise_exception'''
    2019.2 3004 3006 3007 3008 safe:
      text: |
        False
- name: joiner-attributes
  about: a joiner shows its separator, and whether it has been used
  template: |
    {% set j = joiner('|') %}{{ j.used }} {{ j() }}{{ j() }} {{ j.used }} {{ j.sep }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        False | True |
- name: set-changed-in-place
  about: a set keeps its order as members come and go
  template: |
    {% set members = (3, 1, 2, 9, 17) %}{% set s = members | unique %}{% do s.remove(1) %}{% do s.discard(4) %}{% do s.update([33, 5]) %}{{ s | list }} {{ s.pop() }} {{ s | list }}
  want:
    2017.7 2018.3 2019.2 3006 3007 3008 safe:
      text: |
        [33, 2, 3, 5, 9, 17] 33 [2, 3, 5, 9, 17]
    '3004':
      text: |
        [2, 3, 33, 5, 9, 17] 2 [3, 33, 5, 9, 17]
- name: format-groups-and-characters
  about: thousands separators, and %c
  template: |
    {{ '{:,}'.format(1234567) }} {{ '{:12,.2f}'.format(-1234.5) }} {{ '{:09,}'.format(1234) }} {{ '%c%c' % (65, 'b') }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        1,234,567    -1,234.50 0,001,234 Ab
- name: special-methods-of-containers
  about: old formulas call the special methods, which the sandbox refuses
  template: |
    {% set d = {'a': 1} %}{% do d.__setitem__('b', 2) %}{% do d.__delitem__('a') %}{{ d.__len__() }} {{ d.__contains__('b') }} {{ d.__iter__() | list }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        1 True ['b']
    3004 3006 3007 3008 safe:
      error: 'SaltRenderError: Jinja syntax error: access to attribute ''__setitem__'' of ''dict'' object is unsafe.; line 1'
- name: replace-while-escaping
  about: replace escapes its subject where the replacement is markup
  template: |
    {% autoescape true %}{{ 'a<b' | replace('a', '<i>' | safe) }} {{ 'a<b' | replace('a', '<i>') }}{% endautoescape %}
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja syntax error: Encountered unknown tag ''autoescape''.; line 1'
    2019.2 3004 3006 3007 3008 safe:
      text: |
        <i>&lt;b &lt;i&gt;&lt;b
- name: yaml-utf8-option
  about: yaml_utf8 makes byte strings of the values that an SLS loads
  config:
    yaml_utf8: true
  pillar: |
    words: [café, {k: naïve}]
  template: |
    {{ pillar.words }}
  want:
    '2017.7':
      text: |
        ['caf\xc3\xa9', {'k': 'na\xc3\xafve'}]
    2018.3 2019.2:
      text: |
        [u'caf\xe9', {u'k': u'na\xefve'}]
    3004 3006 3007 3008:
      text: |
        ['café', {'k': 'naïve'}]
    safe:
      text: |
        ["café", {"k": "naïve"}]
- name: listen-to-a-missing-state
  about: a listen that names nothing is reported after the run
  sls: |
    a:
      test.nop:
      - listen:
        - test: b
        - test: missing
    b: test.nop
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2:
      error: '{''test_|-a_|-a_|-nop'': {''comment'': ''Not called, mocked'', ''name'': ''a'', ''start_time'': ''00:00:00.000000'', ''result'': True, ''duration'': 0.0, ''__run_num__'': 0, ''__sls__'': ''t'', ''changes'': {}, ''__id__'': ''a''}, ''Listen_Error_|-listen_missing_|-listen'
    3004 3006 3007 3008 safe:
      error: '{''test_|-a_|-a_|-nop'': {''name'': ''a'', ''comment'': ''Not called, mocked'', ''changes'': {}, ''result'': True, ''__sls__'': ''t'', ''__run_num__'': 0, ''start_time'': ''00:00:00.000000'', ''duration'': 0.0, ''__id__'': ''a''}, ''test_|-b_|-b_|-nop'': {''name'': ''b'', ''co'
- name: highstate-without-a-top-file
  about: a mocked highstate that has no top file
  sls: |
    a: test.nop
  run: call state.apply mock=True
  want:
    2017.7 2018.3:
      error: '{''no_|-states_|-states_|-None'': {''comment'': ''No Top file or master_tops data matches found.'', ''__run_num__'': 0, ''changes'': {}, ''result'': False, ''name'': ''No States''}}'
    '2019.2':
      error: '{''no_|-states_|-states_|-None'': {''comment'': ''No Top file or master_tops data matches found. Please see master log for details.'', ''__run_num__'': 0, ''changes'': {}, ''result'': False, ''name'': ''No States''}}'
    3004 3006 3007 3008 safe:
      error: '{''no_|-states_|-states_|-None'': {''result'': False, ''comment'': ''No Top file or master_tops data matches found. Please see master log for details.'', ''name'': ''No States'', ''changes'': {}, ''__run_num__'': 0}}'
- name: requisite-that-is-a-list
  about: a requisite must be an ID or a map
  sls: |
    a:
      test.nop:
      - require:
        - [test, b]
    b: test.nop
  want:
    2017.7 3004 3006 3007 safe:
      error: Requisite declaration ['test', 'b'] in SLS t is not formed as a single key dictionary
    2018.3 2019.2:
      error: Requisite declaration [u'test', u'b'] in SLS t is not formed as a single key dictionary
    '3008':
      error: Requisite declaration ['test', 'b'] in state a in SLS t is not formed as a single key dictionary
