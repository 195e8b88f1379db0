- name: yaml-folding-edges
  about: Lines fold at a lone space, never at the ends of a string, and keys fold only after "?".
  template: |
    {% set long = 'x' * 82 -%}
    {{ [long ~ '  two spaces', long ~ " it's: here ", long ~ '\t  a', long ~ '\n' ~ long ~ ' b', ' ' ~ long ~ ' ']|yaml(False) }}
    {{ {'k ' * 60 ~ 'k': 1, 'k ' * 64 ~ 'k': {'a\rb': []}, 'é' * 65: 2}|dictsort|yaml }}
    {{ {'k' * 128: 1, 'k' * 129: [1], 'a\rb': {} }|yaml }}
    {{ {'a': [1, [2]], 'b': {'c': 'd:e'}, 'f': [[]]}|yaml(none) }}
  want:
    '2017.7':
      text: |
        - xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx  two
          spaces
        - 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
          it''s: here '
        - "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\t
          \ a"
        - 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx

          xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
          b'
        - ' xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx '
        [[k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k
              k k k k k k k k k k k k k k k k k k k k k, 1], [k k k k k k k k k k k k k k
              k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k
              k k k k k k k k k k k k k, {? "a\rb" : []}], ["\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9\xE9",
            2]]
        {? "a\rb" : {}, kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: 1,
          ? kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
          : [1]}
        a:
        - 1
        - [2]
        b: {c: 'd:e'}
        f:
        - []
    2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        - xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx  two
          spaces
        - 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
          it''s: here '
        - "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\t
          \ a"
        - 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx

          xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
          b'
        - ' xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx '
        [[k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k
              k k k k k k k k k k k k k k k k k k k k k, 1], [k k k k k k k k k k k k k k
              k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k k
              k k k k k k k k k k k k k, {? "a\rb" : []}], [ééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé,
            2]]
        {? "a\rb" : {}, kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk: 1,
          ? kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
          : [1]}
        a:
        - 1
        - [2]
        b: {c: 'd:e'}
        f:
        - []
- name: yaml-shared-keys-and-binary
  pillar: |
    blob: !!binary /wD+
  template: |
    {% set key = (1, grains.os) -%}
    {{ [{key: 1}, {key: 2}]|yaml }}
    {{ [{key: 1}, {key: 2}]|yaml(False) }}
    {{ [pillar.blob]|yaml }} {{ [pillar.blob]|yaml(False) }}
  only: 2017.7 3004 3006 3007 3008 safe
  want:
    2017.7 3004 3006 3007 3008 safe:
      text: |
        [{? &id001 [1, Ubuntu] : 1}, {*id001 : 2}]
        - ? &id001
          - 1
          - Ubuntu
          : 1
        - *id001 : 2
        [!!binary "/wD+\n"] - !!binary |
          /wD+
- name: yaml-strips-no-break-space
  about: Python 3 strips it from the end of the output; Python 2 strips bytes.
  template: |
    [{{ 'a\u00a0'|yaml }}] [{{ 'é\u00a0'|yaml }}]
  want:
    '2017.7':
      text: |
        ["a\_"] ["\xE9\_"]
    2018.3 2019.2:
      text: |
        [a ] [é ]
    3004 3006 3007 3008 safe:
      text: |
        [a] [é]
- name: yaml-of-views-and-groups
  only: 3004 3006 3007 3008 safe
  template: |
    {{ {'a': 1}.items()|yaml }} {{ range(3)|yaml }} {{ [{'a': 1}]|groupby('a')|yaml }} {{ [nope, nope]|yaml }}
  want:
    3004 3007 safe:
      text: |
        NULL NULL [NULL] [NULL, NULL]
    3006 3008:
      error: 'SaltRenderError: Jinja variable ''nope'' is undefined ''nope'' is undefined; line 1'
- name: load-yaml-of-markup
  about: libyaml takes only a plain string.
  template: |
    {{ [1]|json|load_yaml }}
  want:
    2017.7 2018.3:
      text: |
        [1]
    2019.2 3004 3006 3008:
      error: 'SaltRenderError: Jinja error: a string or stream input is required TypeError: a string or stream input is required ; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja error: a string or stream input is required'
- name: load-yaml-of-markup-made-plain
  template: |
    {{ ([1]|json ~ '')|load_yaml }} {{ [1]|json|load_json }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        [1] [1]
- name: load-json-strings
  template: |
    {% set text = '["\\ud83d\\ude80", "a\\/\\u00e9\\n", "", 1e999, {"a": 1, "a": 2}]' -%}
    {{ text|load_json|json }}
  want:
    '2017.7':
      text: |
        ["\ud83d\ude80", "a/\u00e9\n", "", Infinity, {"a": 2}]
    2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        ["🚀", "a/é\n", "", Infinity, {"a": 2}]
- name: json-keys-that-are-not-strings
  about: Python 2 capitalises a bool key unless it sorts or indents.
  template: |
    {{ {true: 1}|json }} {{ {true: 1}|json(false) }} {{ {1.5: 1, 2: 2}|json }} {{ {none: 0}|json }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        {"true": 1} {"True": 1} {"1.5": 1, "2": 2} {"null": 0}
    3004 3006 3007 3008 safe:
      text: |
        {"true": 1} {"true": 1} {"1.5": 1, "2": 2} {"null": 0}
- name: json-text-indent
  template: |
    {{ [1]|json(indent='\t') }}
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja error: can''t multiply sequence by non-int of type ''str'''
    '2019.2':
      error: 'SaltRenderError: Jinja error: can''t multiply sequence by non-int of type ''str'' TypeError: can''t multiply sequence by non-int of type ''str'' ; line 1'
    3004 3006 3007 3008 safe:
      text: "[\n\t1\n]\n"
- name: python-filter-layouts
  pillar: |
    site:
      names: [first-host-name.example.com, second-host-name.example.com, third-host-name.example.com]
      motd: "Managed by Salt.\nAny change that is made by hand will be lost at the next run, which is soon.\n"
  template: |
    {{ pillar.site|python }}
    {{ pillar.site.motd|python }}
    {{ {'b': ('x' * 80,), 2: [{'a': 1}]|groupby('a'), 'a': nope}|python }}
  want:
    '2017.7':
      text: |
        OrderedDict([('names', ['first-host-name.example.com', 'second-host-name.example.com', 'third-host-name.example.com']), ('motd', 'Managed by Salt.\nAny change that is made by hand will be lost at the next run, which is soon.\n')])
        'Managed by Salt.\nAny change that is made by hand will be lost at the next run, which is soon.\n'
        {2: [(1, [{'a': 1}])],
         'a': Undefined,
         'b': ('xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',)}
    2018.3 2019.2:
      text: |
        OrderedDict([(u'names', [u'first-host-name.example.com', u'second-host-name.example.com', u'third-host-name.example.com']), (u'motd', u'Managed by Salt.\nAny change that is made by hand will be lost at the next run, which is soon.\n')])
        u'Managed by Salt.\nAny change that is made by hand will be lost at the next run, which is soon.\n'
        {2: [(1, [{'a': 1}])],
         'a': Undefined,
         'b': ('xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',)}
    3004 3007 safe:
      text: |
        OrderedDict([('names',
                      ['first-host-name.example.com',
                       'second-host-name.example.com',
                       'third-host-name.example.com']),
                     ('motd',
                      'Managed by Salt.\n'
                      'Any change that is made by hand will be lost at the next run, '
                      'which is soon.\n')])
        ('Managed by Salt.\n'
         'Any change that is made by hand will be lost at the next run, which is '
         'soon.\n')
        {2: [(1, [{'a': 1}])],
         'a': Undefined,
         'b': ('xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',)}
    3006 3008:
      error: 'SaltRenderError: Jinja variable ''nope'' is undefined; line 3'
- name: xml-order-and-escapes
  template: |
    {{ {'a': {'z': 'x\ty"', 'xmlns:p': 'urn:p', 'b': none, 'p:c': ['one', 'a<b'], 'd': [{'e': 1}, {}]} }|xml }}
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja syntax error: no filter named ''xml''; line 1'
    2018.3 2019.2:
      text: |+
        <?xml version="1.0" ?>
        <a b="None" xmlns:p="urn:p" z="x y&quot;">
         <d e="1"/>
         <d/>
         <p:c>one</p:c>
         <p:c>a&lt;b</p:c>
        </a>

    3004 3006 3007 safe:
      text: "<?xml version=\"1.0\" ?>\n<a xmlns:p=\"urn:p\" z=\"x\ty&quot;\" b=\"None\">\n <p:c>one</p:c>\n <p:c>a&lt;b</p:c>\n <d e=\"1\"/>\n <d/>\n</a>\n\n"
    '3008':
      text: |+
        <?xml version="1.0" ?>
        <a xmlns:p="urn:p" z="x&#9;y&quot;" b="None">
         <p:c>one</p:c>
         <p:c>a&lt;b</p:c>
         <d e="1"/>
         <d/>
        </a>

- name: xml-list-of-letters
  about: Salt reads the second character of each string.
  template: |
    {{ {'a': {'b': ['x']} }|xml }}
  want:
    '2017.7':
      error: 'SaltRenderError: Jinja syntax error: no filter named ''xml''; line 1'
    2018.3 3007 safe:
      error: 'SaltRenderError: Jinja error: string index out of range'
    2019.2 3004 3006 3008:
      error: 'SaltRenderError: Jinja error: string index out of range IndexError: string index out of range ; line 1'
- name: yaml-squote-line-breaks
  template: |
    {{ "it's\n\nover\n"|yaml_squote }} {{ ''|yaml_squote }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        'it''s


        over

        ' ''
- name: serialize-yaml-options
  only: 2018.3 2019.2 3004 3006 3007 3008 safe
  template: |
    {% set data = odict([('z', ['one two three four five six', 1, none]), ('a', 'x\n y\n\n')]) -%}
    {% for format in ['yaml', 'yamlex'] -%}
    {{ salt['slsutil.serialize'](format, data) }}
    {{ salt['slsutil.serialize'](format, data, default_flow_style=false, indent=4, width=12, explicit_start=true) }}
    {{ salt['slsutil.serialize'](format, data, default_style='"', width=12) }}
    {{ salt['slsutil.serialize'](format, data, default_style='>', width=12) }}
    {{ salt['slsutil.serialize'](format, data, default_style='|', explicit_end=true) }}
    {{ salt['slsutil.serialize'](format, data, canonical=true) }}
    {{ salt['slsutil.serialize'](format, {'': 'é'}) }} {{ salt['slsutil.serialize'](format, 'word') }}
    {% endfor %}
  want:
    2018.3 2019.2:
      text: |+
        a: "x\n y\n\n"
        z: [one two three four five six, 1, null]
        ---
        a: "x\n y\n\n"
        z:
        - one two three
            four five
            six
        - 1
        - null
        "a": "x\n y\n\n"
        "z":
        - "one two three
          four five six"
        - ! "1"
        - ! "null"
        "a": >+
          x
           y

        "z":
        - >-
          one two three
          four five six
        - ! >-
          1
        - ! >-
          null
        "a": |+
          x
           y

        "z":
        - |-
          one two three four five six
        - ! |-
          1
        - ! |-
          null
        ---
        !!map {
          ? !!str "a"
          : !!str "x\n y\n\n",
          ? !!str "z"
          : !!seq [
            !!str "one two three four five six",
            !!int "1",
            !!null "null",
          ],
        }
        {'': "\xE9"} word
        z: [one two three four five six, 1, null]
        a: "x\n y\n\n"
        ---
        z:
        - one two three
            four five
            six
        - 1
        - null
        a: "x\n y\n\n"
        "z":
        - "one two three
          four five six"
        - ! "1"
        - ! "null"
        "a": "x\n y\n\n"
        "z":
        - >-
          one two three
          four five six
        - ! >-
          1
        - ! >-
          null
        "a": >+
          x
           y

        "z":
        - |-
          one two three four five six
        - ! |-
          1
        - ! |-
          null
        "a": |+
          x
           y

        ---
        !!map {
          ? !!str "z"
          : !!seq [
            !!str "one two three four five six",
            !!int "1",
            !!null "null",
          ],
          ? !!str "a"
          : !!str "x\n y\n\n",
        }
        {'': "\xE9"} word

    3004 3006 3007 3008 safe:
      text: |+
        a: "x\n y\n\n"
        z: [one two three four five six, 1, null]
        ---
        a: "x\n y\n\n"
        z:
        - one two three
            four five
            six
        - 1
        - null
        "a": "x\n y\n\n"
        "z":
        - "one two three
          four five six"
        - ! "1"
        - ! "null"
        "a": >+
          x
           y

        "z":
        - >-
          one two three
          four five six
        - ! >-
          1
        - ! >-
          null
        "a": |+
          x
           y

        "z":
        - |-
          one two three four five six
        - ! |-
          1
        - ! |-
          null
        ---
        !!map {
          ? !!str "a"
          : !!str "x\n y\n\n",
          ? !!str "z"
          : !!seq [
            !!str "one two three four five six",
            !!int "1",
            !!null "null",
          ],
        }
        {'': "\xE9"} word
        z: [one two three four five six, 1, null]
        a: "x\n y\n\n"
        ---
        z:
        - one two three
            four five
            six
        - 1
        - null
        a: "x\n y\n\n"
        "z":
        - "one two three\
          \ four five\
          \ six"
        - !!int "1"
        - !!null "null"
        "a": "x\n y\n\n"
        "z":
        - >-
          one two three
          four five six
        - !!int >-
          1
        - !!null >-
          null
        "a": >+
          x
           y

        "z":
        - |-
          one two three four five six
        - !!int |-
          1
        - !!null |-
          null
        "a": |+
          x
           y

        ---
        !!map {
          ? !!str "z"
          : !!seq [
            !!str "one two three four five six",
            !!int "1",
            !!null "null",
          ],
          ? !!str "a"
          : !!str "x\n y\n\n",
        }
        {? '' : "\xE9"} word

- name: serialize-yaml-unicode
  about: 2018.3 cannot trim its own output.
  only: 2018.3 2019.2 3004 3006 3007 3008 safe
  template: |
    {{ salt['slsutil.serialize']('yaml', ['é'], allow_unicode=true) }}
  want:
    '2018.3':
      error: 'SaltRenderError: Jinja error: ''ascii'' codec can''t decode byte 0xc3 in position 1: ordinal not in range(128)'
    '2019.2':
      error: 'SaltRenderError: Jinja error: ''ascii'' codec can''t decode byte 0xc3 in position 1: ordinal not in range(128) SerializationError: ''ascii'' codec can''t decode byte 0xc3 in position 1: ordinal not in range(128) ; line 1'
    3004 3006 3007 3008 safe:
      text: |
        [é]
- name: serialize-json-and-python
  only: 2018.3 2019.2 3004 3006 3007 3008 safe
  template: |
    {% set data = {'b': ['é', 1.5], 'a': {'c': [(1, 2)]} } -%}
    {{ salt['slsutil.serialize']('json', data, sort_keys=true, ensure_ascii=true, separators=[',', ':']) }}
    {{ salt['slsutil.serialize']('python', data, indent=3, width=20) }}
    {{ salt['slsutil.serialize']('python', data, depth=2) }}
  want:
    2018.3 2019.2:
      text: |
        {"a":{"c":[[1,2]]},"b":["\u00e9",1.5]}
        {  u'a': {  u'c': [  [  1,
                                2]]},
           u'b': [  u'\xe9',
                    1.5]}
        {u'a': {u'c': [...]}, u'b': [u'\xe9', 1.5]}
    3004 3006 3007 safe:
      text: |
        {"a":{"c":[[1,2]]},"b":["\u00e9",1.5]}
        {  'a': {  'c': [  [  1,
                              2]]},
           'b': ['é', 1.5]}
        {'a': {'c': [...]}, 'b': ['é', 1.5]}
    '3008':
      error: 'SaltRenderError: Problem running salt function in Jinja template: Serializer ''python'' not found.; line 3'
- name: serialize-python-compact
  only: 3004 3006 3007 3008 safe
  template: |
    {{ salt['slsutil.serialize']('python', {'b': range(20)|list, 'a': 1}, compact=true, width=30, sort_dicts=false) }}
  want:
    3004 3006 3007 safe:
      text: |
        {'b': [0, 1, 2, 3, 4, 5, 6, 7,
               8, 9, 10, 11, 12, 13,
               14, 15, 16, 17, 18,
               19],
         'a': 1}
    '3008':
      error: 'SaltRenderError: Problem running salt function in Jinja template: Serializer ''python'' not found.; line 1'
- name: serialize-configparser
  only: 2018.3 2019.2 3004 3006 3007 3008 safe
  template: |
    {% set data = odict([('main', odict([('Port', 80), ('motd', 'a\nb'), ('bare', none)])), ('DEFAULT', {'rate': '5%%'})]) -%}
    {{ salt['slsutil.serialize']('configparser', data, allow_no_value=true) -}}
    {% set text = '[DEFAULT]\nroot = /srv\n; note\n[web]\nPath: %(root)s/www ;old\nmotd = a\n\n  b\nempty = ""\nrate = 5%%\n' -%}
    {{ salt['slsutil.deserialize']('configparser', text)|json }}
  want:
    2018.3 2019.2:
      text: "[DEFAULT]\nrate = 5%%\n\n[main]\nport = 80\nmotd = a\n\tb\nbare\n\n{\"web\": {\"empty\": \"\", \"motd\": \"a\\nb\", \"path\": \"/srv/www\", \"rate\": \"5%\", \"root\": \"/srv\"}}\n"
    3004 3006 3007 3008 safe:
      text: "[DEFAULT]\nrate = 5%%\n\n[main]\nport = 80\nmotd = a\n\tb\nbare\n\n{\"web\": {\"empty\": \"\\\"\\\"\", \"motd\": \"a\\n\\nb\", \"path\": \"/srv/www ;old\", \"rate\": \"5%\", \"root\": \"/srv\"}}\n"
- name: serialize-configparser-stray-percent
  only: 2018.3 2019.2 3004 3006 3007 3008 safe
  template: |
    {{ salt['slsutil.serialize']('configparser', {'main': {'rate': '5%'} }) }}
  want:
    '2018.3':
      error: 'SaltRenderError: Jinja error: invalid interpolation syntax in u''5%'' at position 1'
    '2019.2':
      error: 'SaltRenderError: Jinja error: invalid interpolation syntax in u''5%'' at position 1 SerializationError: invalid interpolation syntax in u''5%'' at position 1 ; line 1'
    3004 3006 3008:
      error: 'SaltRenderError: Jinja error: invalid interpolation syntax in ''5%'' at position 1 ValueError: invalid interpolation syntax in ''5%'' at position 1 During handling of the above exception, another exception occurred:'
    3007 safe:
      error: 'SaltRenderError: Jinja error: invalid interpolation syntax in ''5%'' at position 1'
- name: serialize-keyvalue
  only: 2018.3 2019.2 3004 3006 3007 3008 safe
  template: |
    {{ salt['slsutil.serialize']('keyvalue', {'A': 1, 'B': none}) }}
    {{ salt['slsutil.serialize']('keyvalue', [['A', 'b c']], quoting=true, separator=': ') }}
    {{ salt['slsutil.deserialize']('keyvalue', 'A="b"\nC=d=e', quoting=false)|json }}
  want:
    2018.3 2019.2 3004 3008:
      error: 'SaltRenderError: Problem running salt function in Jinja template: Serializer ''keyvalue'' not found.; line 1'
    3006 3007 safe:
      text: |
        A=1
        B=None
        A: 'b c'
        {"A": "b", "C": "d=e"}
- name: serialize-bytes-formats
  only: 3004 3006 3007 3008 safe
  template: |
    {{ salt['slsutil.serialize']('plist', {'b': [1, 1.5, true, 'a<b'], 'a': {}, 'c': 'x'.encode()}).decode() -}}
    {{ salt['slsutil.serialize']('msgpack', {'a': [1, -33, 256, -40000, 2 ** 63, 1.5, none, true, 'x' * 32]}) }}
  want:
    3004 3006 3007 safe:
      text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n<plist version=\"1.0\">\n<dict>\n\t<key>a</key>\n\t<dict/>\n\t<key>b</key>\n\t<array>\n\t\t<integer>1</integer>\n\t\t<real>1.5</real>\n\t\t<true/>\n\t\t<string>a&lt;b</string>\n\t</array>\n\t<key>c</key>\n\t<data>\n\teA==\n\t</data>\n</dict>\n</plist>\nb'\\x81\\xa1a\\x99\\x01\\xd0\\xdf\\xcd\\x01\\x00\\xd2\\xff\\xffc\\xc0\\xcf\\x80\\x00\\x00\\x00\\x00\\x00\\x00\\x00\\xcb?\\xf8\\x00\\x00\\x00\\x00\\x00\\x00\\xc0\\xc3\\xd9 xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'\n"
    '3008':
      error: 'SaltRenderError: Problem running salt function in Jinja template: Serializer ''plist'' not found.; line 1'
- name: serialize-toml
  only: 2018.3 2019.2 3007 safe
  template: |
    {{ salt['slsutil.serialize']('toml', {'a': 1}) }}
  want:
    '2018.3':
      error: 'SaltRenderError: Jinja error: global name ''toml'' is not defined'
    '2019.2':
      error: 'SaltRenderError: Jinja error: global name ''toml'' is not defined SerializationError: global name ''toml'' is not defined ; line 1'
    3007 safe:
      error: 'SaltRenderError: Problem running salt function in Jinja template: Serializer ''toml'' not found.; line 1'
- name: file-serialize-formats
  run: files t
  sls: |
    {% for format in ['yaml', 'yamlex', 'json', 'python', 'configparser'] %}
    /etc/{{ format }}:
      file.serialize:
        - formatter: {{ format }}
        - dataset:
            web: {Port: 80, hosts: [a, b]}
            db: {name: shop}
    {% endfor %}
  want:
    2017.7 3004 3006 3007 safe:
      files:
        /etc/configparser: |+
          [web]
          port = 80
          hosts = ['a', 'b']

          [db]
          name = shop


        /etc/json: |
          {
            "db": {
              "name": "shop"
            },
            "web": {
              "Port": 80,
              "hosts": [
                "a",
                "b"
              ]
            }
          }
        /etc/python: |
          {'db': {'name': 'shop'}, 'web': {'Port': 80, 'hosts': ['a', 'b']}}
        /etc/yaml: |
          db:
            name: shop
          web:
            Port: 80
            hosts:
            - a
            - b
        /etc/yamlex: |
          web:
            Port: 80
            hosts: [a, b]
          db: {name: shop}
    2018.3 2019.2:
      files:
        /etc/configparser: |+
          [web]
          port = 80
          hosts = [u'a', u'b']

          [db]
          name = shop


        /etc/json: |
          {
            "db": {
              "name": "shop"
            },
            "web": {
              "Port": 80,
              "hosts": [
                "a",
                "b"
              ]
            }
          }
        /etc/python: |
          {u'db': {u'name': u'shop'}, u'web': {u'Port': 80, u'hosts': [u'a', u'b']}}
        /etc/yaml: |
          db:
            name: shop
          web:
            Port: 80
            hosts:
            - a
            - b
        /etc/yamlex: |
          web:
            Port: 80
            hosts: [a, b]
          db: {name: shop}
    '3008':
      files:
        /etc/configparser: |+
          [web]
          port = 80
          hosts = ['a', 'b']

          [db]
          name = shop


        /etc/json: |
          {
            "db": {
              "name": "shop"
            },
            "web": {
              "Port": 80,
              "hosts": [
                "a",
                "b"
              ]
            }
          }
        /etc/yaml: |
          db:
            name: shop
          web:
            Port: 80
            hosts:
            - a
            - b
        /etc/yamlex: |
          web:
            Port: 80
            hosts: [a, b]
          db: {name: shop}
      failed:
        /etc/python: The python serializer could not be found. It either does not exist or its prerequisites are not installed.
- name: python-filter-on-whole-pillar
  about: In Python 2 the pillar is a wrapper, which pprint neither sorts nor breaks.
  pillar: |
    b: a-rather-long-value-that-fills-most-of-a-line-on-its-own
    a: [x]
    c: another-rather-long-value
  template: |
    {{ pillar|python }}
  want:
    '2017.7':
      text: |
        {'a': ['x'], 'c': 'another-rather-long-value', 'b': 'a-rather-long-value-that-fills-most-of-a-line-on-its-own'}
    2018.3 2019.2:
      text: |
        {u'a': [u'x'], u'c': u'another-rather-long-value', u'b': u'a-rather-long-value-that-fills-most-of-a-line-on-its-own'}
    3004 3007 safe:
      text: |
        {'a': ['x'],
         'b': 'a-rather-long-value-that-fills-most-of-a-line-on-its-own',
         'c': 'another-rather-long-value'}
    3006 3008:
      text: |
        {'b': 'a-rather-long-value-that-fills-most-of-a-line-on-its-own', 'a': ['x'], 'c': 'another-rather-long-value'}
