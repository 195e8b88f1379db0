- name: mock-fails-a-function-that-does-not-exist
  about: A misspelt function or module fails its state under mock=True, and with it what requires that.
  sls: |
    editor: {pkg.instaled: [name: vim]}
    account: {usr.present: [name: amy]}
    after: {test.nop: [require: [editor]]}
    unrelated: test.nop
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2:
      error: '{''pkg_|-editor_|-vim_|-instaled'': {''comment'': "State ''pkg.instaled'' was not found in SLS ''t''\nReason: ''pkg.instaled'' is not available.\n", ''__run_num__'': 0, ''changes'': {}, ''result'': False, ''name'': ''vim''}, ''test_|-unrelated_|-unrelated_|-nop'
    3004 3006 3007 3008 safe:
      error: '{''pkg_|-editor_|-vim_|-instaled'': {''result'': False, ''name'': ''vim'', ''changes'': {}, ''comment'': "State ''pkg.instaled'' was not found in SLS ''t''\nReason: ''pkg.instaled'' is not available.\n", ''__run_num__'': 0}, ''usr_|-account_|-amy_|-present'': {'''
- name: mock-fails-missing-arguments
  about: Each parameter that has no default and no argument is named.
  sls: |
    /etc/hosts: {file.replace: [backup: False]}
    unrelated: test.nop
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2:
      error: '{''file_|-/etc/hosts_|-/etc/hosts_|-replace'': {''comment'': ''Missing parameter pattern for state file.replace\nMissing parameter repl for state file.replace\n'', ''__run_num__'': 0, ''changes'': {}, ''result'': False, ''name'': ''/etc/hosts''}, ''test_|-u'
    3004 3006 3007 3008 safe:
      error: '{''file_|-/etc/hosts_|-/etc/hosts_|-replace'': {''result'': False, ''name'': ''/etc/hosts'', ''changes'': {}, ''comment'': ''Missing parameter pattern for state file.replace\nMissing parameter repl for state file.replace\n'', ''__run_num__'': 0}, ''test_|-u'
- name: mock-fails-an-unknown-argument
  about: A function without **kwargs fails on a keyword that it lacks. Before 2019.2 that is only a warning.
  sls: |
    /etc/hosts: {file.blockreplace: [contents: peer]}
    unrelated: test.nop
  run: call state.apply t mock=True
  want:
    2017.7 2018.3:
      data:
        file_|-/etc/hosts_|-/etc/hosts_|-blockreplace:
          comment: Not called, mocked
          name: /etc/hosts
          warnings:
          - '''contents'' is an invalid keyword argument for ''file.blockreplace''. If you were trying to pass additional data to be used in a template context, please populate ''context'' with ''key: value'' pairs. Your approach will work until Salt Fluorine is out. Please update your state files.'
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: t
          changes: {}
          __id__: /etc/hosts
        test_|-unrelated_|-unrelated_|-nop:
          comment: Not called, mocked
          name: unrelated
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 1
          __sls__: t
          changes: {}
          __id__: unrelated
    2019.2 3004 3006 3007 3008 safe:
      error: 'SaltInvocationError: ''contents'' is an invalid keyword argument for ''file.blockreplace'''
- name: mock-fails-several-unknown-arguments
  about: The keywords are listed in the order of the state's arguments.
  only: 3004 3006 3007 3008
  sls: |
    /etc/hosts: {file.append: [txt: peer, user: root, mode: 644]}
    after: {test.nop: [require: [/etc/hosts]]}
  run: call state.apply t mock=True
  want:
    3004 3006 3007 3008:
      error: 'SaltInvocationError: ''txt'', ''user'' and ''mode'' are invalid keyword arguments for ''file.append'''
- name: mock-passes-what-kwargs-swallows
  about: Any keyword passes where there is **kwargs, and the state system's own keywords pass everywhere.
  sls: |
    /etc/motd: {file.managed: [content: Welcome]}
    /etc/hosts: {file.append: [text: peer, order: last, failhard: True, reload_modules: False, require: [/etc/motd]]}
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2 3004 3006 3007 3008 safe:
      data:
        file_|-/etc/motd_|-/etc/motd_|-managed:
          comment: Not called, mocked
          name: /etc/motd
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: t
          changes: {}
          __id__: /etc/motd
        file_|-/etc/hosts_|-/etc/hosts_|-append:
          comment: Not called, mocked
          name: /etc/hosts
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 1
          __sls__: t
          changes: {}
          __id__: /etc/hosts
- name: mock-does-not-check-a-state-that-is-not-called
  about: A state that its requisites pass over is never looked up.
  sls: |
    quiet: test.nop
    editor: {pkg.instaled: [name: vim, onchanges: [quiet]]}
  run: call state.apply t mock=True
  want:
    2017.7 2018.3 2019.2 3004:
      data:
        pkg_|-editor_|-vim_|-instaled:
          comment: State was not run because none of the onchanges reqs changed
          __state_ran__: false
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 1
          __sls__: t
          changes: {}
        test_|-quiet_|-quiet_|-nop:
          comment: Not called, mocked
          name: quiet
          start_time: '00:00:00.000000'
          result: true
          duration: 0.0
          __run_num__: 0
          __sls__: t
          changes: {}
          __id__: quiet
    3006 3007 3008 safe:
      data:
        test_|-quiet_|-quiet_|-nop:
          name: quiet
          comment: Not called, mocked
          changes: {}
          result: true
          __sls__: t
          __run_num__: 0
          start_time: '00:00:00.000000'
          duration: 0.0
          __id__: quiet
        pkg_|-editor_|-vim_|-instaled:
          changes: {}
          result: true
          duration: 0.0
          start_time: '00:00:00.000000'
          comment: State was not run because none of the onchanges reqs changed
          __state_ran__: false
          __run_num__: 1
          __sls__: t
          __id__: editor
          name: vim
