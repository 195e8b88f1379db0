- name: float-zero-to-the-power-of-zero
  template: |
    {% set zero = 0.0 %}{{ zero ** 0 }} {{ zero ** zero }} {{ (-2.5) ** zero }} {{ zero ** 2.5 }}
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      text: |
        1.0 1.0 -1.0 0.0
- name: filters-that-old-jinja-never-folds
  about: Jinja 2.8 fails to run these while compiling, so their results keep their types and digits.
  template: |
    {{ [{'n': 'b'}, {'n': 'a'}]|groupby('n')|map(attribute='grouper')|join(',') }}
    {% set rows = [{'n': 'ab', 'v': 5, 'm': 1, 'l': 2}]|sort(attribute='n') %}{{ rows }}
    {% set total = [0.1, 0.2]|sum %}{{ [total] }}
  want:
    2017.7 2018.3:
      text: |
        a,b
        [{'v': 5, 'm': 1, 'l': 2, 'n': 'ab'}]
        [0.30000000000000004]
    '2019.2':
      text: |
        a,b
        [{'n': 'ab', 'm': 1, 'l': 2, 'v': 5}]
        [0.3]
    3004 3006 3007 3008:
      text: |
        a,b
        [{'n': 'ab', 'v': 5, 'm': 1, 'l': 2}]
        [0.30000000000000004]
    safe:
      text: |
        a,b
        [{"n": "ab", "v": 5, "m": 1, "l": 2}]
        [0.30000000000000004]
- name: dates-as-keys-in-hash-order
  template: |
    {% load_yaml as days %}
    - 2020-02-29
    - 2021-12-01
    {% endload %}{{ {'x': 1, days[0]: 2, 'a': 3, 14: 4, days[1]: 5, 10: 6}.values()|join }}
  want:
    '2017.7':
      text: |
        364251
    2018.3 2019.2:
      text: |
        364125
    3004 3006 3007 3008 safe:
      text: |
        123456
- name: none-as-a-key
  template: |
    {{ {none: 'n', 'a': 1, 'c': 2}.values()|join }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        12n
    3004 3006 3007 3008 safe:
      text: |
        n12
- name: bit-methods-of-integers
  about: Jinja has no bit operators, and only the sandbox forbids the methods.
  template: |
    {% set n = 24 %}{{ (1).__lshift__(32 - n) }} {{ n.__rshift__(2) }} {{ (-n).__rshift__(5) }} {{ n.__and__(12) }} {{ n.__or__(3) }} {{ n.__xor__(9) }} {{ [n.__lshift__(70)] }} {{ (-n).__abs__() }} {{ n.__pow__(2) }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        256 6 -1 8 27 17 [28334198897217871282176L] 24 576
    3004 3006 3007 3008 safe:
      error: 'SaltRenderError: Jinja syntax error: access to attribute ''__lshift__'' of ''int'' object is unsafe.; line 1'
- name: capitalize-title-case-letters
  template: |
    {{ 'ǅǅ'.capitalize() }} {{ 'ⅰⅠ'.capitalize() }} {{ 'ßß'.capitalize() }} {{ 'ὈΔΥΣΣΕΎΣ'.lower() }} {{ 'ﬁŉ'.upper() }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        Ǆǆ Ⅰⅰ ßß ὀδυσσεύσ ﬁŉ
    3004 3006 3007 3008 safe:
      text: |
        ǅǆ Ⅰⅰ Ssß ὀδυσσεύς FIʼN
- name: repr-escapes-characters-newer-than-python
  template: |
    {{ ['\U0001f6dd', '\U0001f680'] }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        [u'\U0001f6dd', u'\U0001f680']
    3004 3007:
      text: |
        ['\U0001f6dd', '🚀']
    3006 3008:
      text: |
        ['🛝', '🚀']
    safe:
      text: |
        ["🛝", "🚀"]
- name: rot13-decodes-as-latin-1
  template: |
    {{ ['né'.encode('utf-8').decode('rot13')] }}
  want:
    2017.7 2018.3 2019.2:
      text: |
        [u'a\xc3\xa9']
    3004 3006 3008:
      error: 'SaltRenderError: Jinja error: ''rot13'' is not a text encoding; use codecs.decode() to handle arbitrary codecs LookupError: ''rot13'' is not a text encoding; use codecs.decode() to handle arbitrary codecs ; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja error: ''rot13'' is not a text encoding; use codecs.decode() to handle arbitrary codecs'
- name: base64-codec-takes-no-error-handler
  template: |
    {{ 'abc'.encode('base64', 'ignore') }}
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja error:'
    '2019.2':
      error: 'SaltRenderError: Jinja error: AssertionError ; line 1'
    3004 3006 3008:
      error: 'SaltRenderError: Jinja error: ''base64'' is not a text encoding; use codecs.encode() to handle arbitrary codecs LookupError: ''base64'' is not a text encoding; use codecs.encode() to handle arbitrary codecs ; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja error: ''base64'' is not a text encoding; use codecs.encode() to handle arbitrary codecs'
- name: abs-of-a-time-difference
  template: |
    {% load_yaml as days %}
    - 2020-02-29
    - 2021-12-01
    {% endload %}{{ (days[0] - days[1])|abs }}
  want:
    '2017.7':
      text: |
        641 days, 0:00:00
    '2018.3':
      error: 'SaltRenderError: Jinja error: unsupported operand type(s) for -: ''unicode'' and ''unicode'''
    '2019.2':
      error: 'SaltRenderError: Jinja error: unsupported operand type(s) for -: ''unicode'' and ''unicode'' TypeError: unsupported operand type(s) for -: ''unicode'' and ''unicode'' ; line 4'
    3004 3006 3008:
      error: 'SaltRenderError: Jinja error: unsupported operand type(s) for -: ''str'' and ''str'' TypeError: unsupported operand type(s) for -: ''str'' and ''str'' ; line 4'
    3007 safe:
      error: 'SaltRenderError: Jinja error: unsupported operand type(s) for -: ''str'' and ''str'''
- name: string-escape-refuses-unicode
  template: '{{ (1|string).encode(''string_escape'') }}'
  want:
    2017.7 2018.3:
      error: 'SaltRenderError: Jinja error: escape_encode() argument 1 must be string, not unicode'
    '2019.2':
      text: '1'
    3004 3006 3008:
      error: 'SaltRenderError: Jinja error: unknown encoding: string_escape LookupError: unknown encoding: string_escape ; line 1'
    3007 safe:
      error: 'SaltRenderError: Jinja error: unknown encoding: string_escape'
