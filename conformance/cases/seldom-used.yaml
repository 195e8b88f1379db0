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
- name: json-query-string-of-a-range
  about: to_string writes what JSON cannot hold as its text
  only: 3004 3007 3008
  template: |
    {{ {'r': range(2)} | json_query('to_string(@)') }}
  want:
    3004 3007 3008:
      text: |
        {"r":"range(0, 2)"}
- name: configparser-text-beyond-ascii
  about: Python 2's configparser cannot write it
  only: 2018.3 2019.2 3007
  template: |
    {{ salt['slsutil.serialize']('configparser', {'site': {'city': 'Tromsø'} }) }}
  want:
    2018.3 2019.2:
      error: 'SaltRenderError: Jinja error: ''ascii'' codec can''t encode character u''\xf8'' in position 5: ordinal not in range(128) SerializationError: ''ascii'' codec can''t encode character u''\xf8'' in position 5: ordinal not in range(128) ; line 1'
    '3007':
      text: |+
        [site]
        city = Tromsø


- name: pprint-long-bytes
  about: bytes are broken in fours
  only: 3004 3007 3008
  template: |
    {{ ('0123456789' * 9).encode() | pprint }}
    {{ {'k': ('0123456789' * 8).encode()} | pprint }}
  want:
    3004 3007 3008:
      text: |
        (b'0123456789012345678901234567890123456789012345678901234567890123456789012345'
         b'67890123456789')
        {'k': b'01234567890123456789012345678901234567890123456789012345678901234567'
              b'890123456789'}
- name: yaml-tag-on-the-wrong-kind
  about: a list is no map
  only: 2018.3 3007
  sls: |
    a: !!map [1, 2]
  want:
    '2018.3':
      error: 'Rendering SLS ''base:t'' failed: expected a mapping node, but found sequence in "<unicode string>", line 1, column 4: a: !!map [1, 2] ^'
    '3007':
      error: 'Rendering SLS ''base:t'' failed: expected a mapping node, but found sequence in "<unicode string>", line 1, column 4'
- name: break-outside-a-loop
  about: it does not compile
  only: 2018.3 3007
  template: |
    {% break %}
  want:
    2018.3 3007:
      error: template not rendered
- name: assigning-to-loop
  about: it does not compile
  only: 3007
  template: |
    {% for i in [1] %}{% set loop = 1 %}{% endfor %}
  want:
    '3007':
      error: 'SaltRenderError: Jinja syntax error: Can''t assign to special loop variable in for-loop target; line 1'
- name: block-defined-twice
  about: it does not compile
  only: 2018.3 3007
  template: |
    {% block a %}{% endblock %}{% block a %}{% endblock %}
  want:
    2018.3 3007:
      error: 'SaltRenderError: Jinja syntax error: block ''a'' defined twice; line 1'
- name: required-block-with-content
  about: it may hold only comments and whitespace
  only: 3007
  template: |
    {% block a required %} text {% endblock %}
  want:
    '3007':
      error: 'SaltRenderError: Jinja syntax error: Required blocks can only contain comments or whitespace; line 1'
- name: tag-never-closed
  about: the file ends inside a bracket
  only: 2018.3 3007
  template: '{{ [1, 2'
  want:
    2018.3 3007:
      error: 'SaltRenderError: Jinja syntax error: unexpected end of template, expected '',''.; line 1'
- name: imported-module-in-a-list
  about: its repr has the name of its file
  files:
    salt/lib.jinja: '{% set n = 1 %}'
  template: |
    {% import 'lib.jinja' as lib %}{{ [lib] }}
  only: 2017.7 2018.3 2019.2 3004 3006 3007 3008
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008:
      text: |
        [<TemplateModule 'lib.jinja'>]
- name: super-of-super
  about: a block has a name, and reaches past its parent
  files:
    salt/base.jinja: '{% block a %}base{% endblock %}'
    salt/middle.jinja: '{% extends ''base.jinja'' %}{% block a %}middle{% endblock %}'
  template: |
    {% extends 'middle.jinja' %}{% block a %}{{ super() }} {{ super.super() }} {{ self.a.name }}{% endblock %}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        middle base a
- name: length-and-text-of-loop
  about: the loop object has both
  template: |
    {% for i in 'abc' %}{{ loop | length }} {{ loop }};{% endfor %}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        3 <LoopContext 1/3>;3 <LoopContext 2/3>;3 <LoopContext 3/3>;
- name: tilde-under-autoescape
  about: one safe operand has the others escaped
  template: |
    {% set tag = '<b>' %}{% autoescape true %}{{ tag ~ (tag | safe) }} {{ tag ~ tag }}{% endautoescape %}
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja syntax error: Encountered unknown tag ''autoescape''.; line 1'
    2019.2 3004 3006 3007 3008 safe:
      text: |
        &lt;b&gt;<b> &lt;b&gt;&lt;b&gt;
- name: comparison-as-an-operand
  about: Jinja 2.8 drops the parentheses around a comparison
  template: |
    {% set a, b = 1, 2 %}{{ (a < b) + 1 }} {{ -(a < b) }} {{ (b > a) == true }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        True True True
    3004 3006 3007 3008 safe:
      text: |
        2 -1 True
- name: regex-hex-escapes
  about: a character by its number
  template: |
    {{ 'a-b' | regex_replace('\\x2d', '+') }} {{ 'a-b' | regex_replace('[\\u002d]', '+') }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        a+b a-b
    3004 3006 3007 3008 safe:
      text: |
        a+b a+b
- name: decode-hex
  about: a codec of Python 2
  only: 2017.7 2018.3 3007
  template: |
    {{ '6869'.decode('hex') }}
  want:
    2017.7 2018.3:
      text: |
        hi
    '3007':
      error: 'SaltRenderError: Jinja variable ''str object'' has no attribute ''decode''; line 1'
- name: code-pages
  about: the codecs that map each byte to a character
  template: |
    {%- for codec in ['cp1252', 'cp437', 'cp850', 'iso8859-15'] %}
    {{ codec }}: {{ 'é'.encode(codec) | list }} {{ 'é'.encode(codec).decode('cp1251') }} {{ 'é'.encode(codec).decode(codec) }}
    {%- endfor %}
  only: 3004 3007 3008
  want:
    3004 3007 3008:
      text: |2

        cp1252: [233] й é
        cp437: [130] ‚ é
        cp850: [130] ‚ é
        iso8859-15: [233] й é
- name: ascii-conversion
  about: '%a and !a escape what is not ASCII'
  only: 3004 3007 3008
  template: |
    {{ '%a' % 'é€😀' }} {{ '{!a}'.format(['é']) }}
  want:
    3004 3007 3008:
      text: |
        '\xe9\u20ac\U0001f600' ['\xe9']
- name: datetime-text-and-zone
  about: a timestamp from YAML, with and without a zone
  template: |
    {%- set times = salt['slsutil.deserialize']('yaml', '- 2024-02-29 12:30:05.25\n- 2024-02-29T12:30:00+02:00\n- 2024-02-29T12:30:00Z') %}
    {%- for t in times %}
    {{ [t] }} {{ t.isoformat() }} {{ t.utcoffset() }} {{ t.tzname() }} {{ {t: 'found'}[t] }}
    {%- endfor %}
  only: 2018.3 2019.2 3004 3006 3007 3008
  want:
    2018.3 2019.2:
      text: |2

        [datetime.datetime(2024, 2, 29, 12, 30, 5, 250000)] 2024-02-29T12:30:05.250000 None None found
        [datetime.datetime(2024, 2, 29, 10, 30)] 2024-02-29T10:30:00 None None found
        [datetime.datetime(2024, 2, 29, 12, 30)] 2024-02-29T12:30:00 None None found
    3004 3006 3007 3008:
      text: |2

        [datetime.datetime(2024, 2, 29, 12, 30, 5, 250000)] 2024-02-29T12:30:05.250000 None None found
        [datetime.datetime(2024, 2, 29, 12, 30, tzinfo=datetime.timezone(datetime.timedelta(seconds=7200)))] 2024-02-29T12:30:00+02:00 2:00:00 UTC+02:00 found
        [datetime.datetime(2024, 2, 29, 12, 30, tzinfo=datetime.timezone.utc)] 2024-02-29T12:30:00+00:00 0:00:00 UTC found
- name: time-tuple-text
  about: a named tuple prints its fields
  template: |
    {{ salt['slsutil.deserialize']('yaml', '2024-02-29').timetuple() | string }}
  only: 2018.3 3007
  want:
    2018.3 3007:
      text: |
        time.struct_time(tm_year=2024, tm_mon=2, tm_mday=29, tm_hour=0, tm_min=0, tm_sec=0, tm_wday=3, tm_yday=60, tm_isdst=-1)
- name: next-of-a-generator
  about: a method of Python 2
  only: 2017.7 2018.3 3007
  template: |
    {{ ([1, 2, 3] | select('even')).next() }}
  want:
    2017.7 2018.3:
      text: |
        2
    '3007':
      error: 'SaltRenderError: Jinja variable ''generator object'' has no attribute ''next''; line 1'
- name: equal-ranges
  about: ranges are equal by their items
  template: |
    {% set n = 3 %}{{ range(0, n, 2) == range(0, n + 1, 2) }} {{ range(n) == range(n + 1) }} {{ range(n, 0) == range(0) }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        False False False
    3004 3006 3007 3008 safe:
      text: |
        True False True
- name: order-of-a-set-of-tuples
  about: tuples of integers have the same hash in every process
  only: 3004 3007 3008
  template: |
    {%- set pairs = ((3, 1), (1, 2), (2, 2), (0, 5)) | unique %}
    {{ pairs | list }} {{ pairs.union(((9, 9), (7, 1)) | unique) | list }} {{ pairs.copy() | list }}
  want:
    3004 3007 3008:
      text: |2

        [(3, 1), (1, 2), (0, 5), (2, 2)] [(1, 2), (7, 1), (0, 5), (2, 2), (3, 1), (9, 9)] [(3, 1), (1, 2), (0, 5), (2, 2)]
- name: raised-and-enclosed-digits
  about: they are digits, but a fraction is not
  template: |
    {{ '²'.isdigit() }} {{ '①'.isdigit() }} {{ '½'.isdigit() }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        True True False
- name: get-of-the-salt-object
  about: it gives a function, or the default
  live: true
  only: 2018.3 3007
  sls: |
    a:
      test.nop:
        - found: {{ salt.get('test.echo')('hi') }}
        - lacking: {{ salt.get('nope.nope', 'default') }}
  want:
    2018.3 3007:
      data:
        a:
          test:
          - found: hi
          - lacking: default
          - nop
          - order: 10000
          __env__: base
          __sls__: t
- name: loop-variable-after-its-loop
  about: a macro that outlives the loop sees Jinja's marker for no value
  template: |
    {% set kept = [] %}{% for i in [1] %}{% macro m() %}{{ i }} {{ [i] | length }}{% endmacro %}{% do kept.append(m) %}{% endfor %}{{ kept[0]() }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        missing 1
- name: gpg-without-a-key
  about: What gpg cannot decrypt stays as it is, but since 2019.2 without the line ends after it.
  live: true
  only: 2017.7 2018.3 2019.2 3004 3006
  pillar: |
    #!yaml|gpg
    token: |
      -----BEGIN PGP MESSAGE-----
      bm90IGEgbWVzc2FnZQ==
      -----END PGP MESSAGE-----
    plain: |
      text
    listed:
    - |
      user:-----BEGIN PGP MESSAGE----- x -----END PGP MESSAGE-----
  run: call pillar.item token plain listed
  want:
    2017.7 2018.3:
      data:
        plain: |
          text
        token: |
          -----BEGIN PGP MESSAGE-----
          bm90IGEgbWVzc2FnZQ==
          -----END PGP MESSAGE-----
        listed:
        - |
          user:-----BEGIN PGP MESSAGE----- x -----END PGP MESSAGE-----
    2019.2 3004 3006:
      data:
        plain: |
          text
        token: |-
          -----BEGIN PGP MESSAGE-----
          bm90IGEgbWVzc2FnZQ==
          -----END PGP MESSAGE-----
        listed:
        - user:-----BEGIN PGP MESSAGE----- x -----END PGP MESSAGE-----
