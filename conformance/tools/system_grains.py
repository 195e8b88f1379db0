"""Prints, a line for each built-in system, the grains that this Salt derives from that system's release files.

Salt's own os_data runs, with its reads of /etc led to those files. No lsb_release is installed.
"""
import collections
import io
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile

import salt.grains.core as core
import salt.utils.pkg.rpm

GRAINS = ['os', 'os_family', 'osfullname', 'osrelease', 'osrelease_info', 'osmajorrelease', 'osfinger', 'oscodename',
          'lsb_distrib_id', 'lsb_distrib_release', 'lsb_distrib_codename', 'lsb_distrib_description']
SYSTEMS = collections.OrderedDict()


def linux(system, files, **os_release):
    files['os-release'] = ''.join('%s="%s"\n' % item for item in sorted(os_release.items()))
    SYSTEMS[system] = ('Linux', files)


def ubuntu(version, point, codename):
    pretty = 'Ubuntu %s%s LTS' % (version, point)
    lsb = 'DISTRIB_ID=Ubuntu\nDISTRIB_RELEASE=%s\nDISTRIB_CODENAME=%s\nDISTRIB_DESCRIPTION="%s"\n' % (version, codename, pretty)
    linux('ubuntu-' + version, {'lsb-release': lsb}, NAME='Ubuntu', ID='ubuntu', ID_LIKE='debian', PRETTY_NAME=pretty,
          VERSION_ID=version, VERSION_CODENAME=codename)


def debian(version, point, codename):
    long = '%s (%s)' % (version, codename)
    linux('debian-' + version, {'debian_version': version + point + '\n'}, NAME='Debian GNU/Linux', ID='debian',
          PRETTY_NAME='Debian GNU/Linux ' + long, VERSION=long, VERSION_ID=version, VERSION_CODENAME=codename)


def red_hat(system, id, name, version, codename='', release=None, **more):
    long = version + (' (%s)' % codename if codename else '')
    text = (release or '%s release %s' % (name, long)) + '\n'
    files = {'system-release' if id == 'amzn' else 'redhat-release': text}
    if id in ('centos', 'fedora', 'rocky', 'almalinux'):
        files[id + '-release'] = text
    fields = dict(NAME=name, ID=id, ID_LIKE='fedora', VERSION=long, VERSION_ID=version, PRETTY_NAME=name + ' ' + long)
    linux(system, files, **dict(fields, **more))


def suse(system, id, name, version, pretty, cpe):
    linux(system, {}, NAME=name, ID=id, ID_LIKE='suse', VERSION=version, VERSION_ID=version, PRETTY_NAME=pretty, CPE_NAME=cpe)


ubuntu('24.04', '', 'noble')
ubuntu('22.04', '.3', 'jammy')
ubuntu('20.04', '.6', 'focal')
ubuntu('18.04', '.6', 'bionic')
ubuntu('16.04', '.7', 'xenial')
debian('12', '.5', 'bookworm')
debian('13', '.0', 'trixie')
debian('11', '.8', 'bullseye')
debian('10', '.13', 'buster')
debian('9', '.13', 'stretch')
red_hat('rhel-9', 'rhel', 'Red Hat Enterprise Linux', '9.4', 'Plow')
red_hat('rhel-8', 'rhel', 'Red Hat Enterprise Linux', '8.10', 'Ootpa')
red_hat('rhel-7', 'rhel', 'Red Hat Enterprise Linux Server', '7.9', 'Maipo')
red_hat('rocky-9', 'rocky', 'Rocky Linux', '9.4', 'Blue Onyx', ID_LIKE='rhel centos fedora')
red_hat('rocky-8', 'rocky', 'Rocky Linux', '8.10', 'Green Obsidian', ID_LIKE='rhel centos fedora')
red_hat('almalinux-9', 'almalinux', 'AlmaLinux', '9.4', 'Seafoam Ocelot', ID_LIKE='rhel centos fedora')
red_hat('almalinux-8', 'almalinux', 'AlmaLinux', '8.10', 'Cerulean Leopard', ID_LIKE='rhel centos fedora')
red_hat('centos-7', 'centos', 'CentOS Linux', '7', 'Core', 'CentOS Linux release 7.9.2009 (Core)', ID_LIKE='rhel fedora')
red_hat('centos-stream-9', 'centos', 'CentOS Stream', '9', ID_LIKE='rhel fedora')
red_hat('amazon-2023', 'amzn', 'Amazon Linux', '2023', '', 'Amazon Linux release 2023 (Amazon Linux)')
red_hat('amazon-2', 'amzn', 'Amazon Linux', '2', '', 'Amazon Linux release 2 (Karoo)', ID_LIKE='centos rhel fedora')
red_hat('oracle-9', 'ol', 'Oracle Linux Server', '9.4', '', 'Red Hat Enterprise Linux release 9.4 (Plow)')
red_hat('oracle-8', 'ol', 'Oracle Linux Server', '8.10', '', 'Red Hat Enterprise Linux release 8.10 (Ootpa)')
red_hat('fedora-42', 'fedora', 'Fedora Linux', '42', 'Server Edition', 'Fedora release 42 (Adams)', ID_LIKE='', VERSION_CODENAME='')
red_hat('fedora-41', 'fedora', 'Fedora Linux', '41', 'Server Edition', 'Fedora release 41 (Forty One)', ID_LIKE='', VERSION_CODENAME='')
suse('sles-15', 'sles', 'SLES', '15.6', 'SUSE Linux Enterprise Server 15 SP6', 'cpe:/o:suse:sles:15:sp6')
suse('sles-12', 'sles', 'SLES', '12.5', 'SUSE Linux Enterprise Server 12 SP5', 'cpe:/o:suse:sles:12:sp5')
suse('opensuse-15.6', 'opensuse-leap', 'openSUSE Leap', '15.6', 'openSUSE Leap 15.6', 'cpe:/o:opensuse:leap:15.6')
suse('opensuse-16.0', 'opensuse-leap', 'openSUSE Leap', '16.0', 'openSUSE Leap 16.0', 'cpe:/o:opensuse:leap:16.0')
suse('opensuse-tumbleweed', 'opensuse-tumbleweed', 'openSUSE Tumbleweed', '20250101', 'openSUSE Tumbleweed', 'cpe:/o:opensuse:tumbleweed:20250101')
SYSTEMS['freebsd-14'] = ('FreeBSD', '14.2-RELEASE')
SYSTEMS['freebsd-13'] = ('FreeBSD', '13.4-RELEASE')
SYSTEMS['windows-2022'] = ('Windows', ('Microsoft Windows Server 2022 Standard', '2022Server'))
SYSTEMS['windows-2019'] = ('Windows', ('Microsoft Windows Server 2019 Standard', '2019Server'))
SYSTEMS['windows-11'] = ('Windows', ('Microsoft Windows 11 Pro', '11'))


def lead_reads_to(folder):
    def led(function):
        def call(path, *args, **kwargs):
            if isinstance(path, (str, type(u''))) and (path.startswith('/etc') or path.endswith('/lib/os-release')):
                path = os.path.join(folder, path.partition('/etc')[2].lstrip('/') or ('.' if path == '/etc' else 'absent'))
            return function(path, *args, **kwargs)
        return call
    builtins = sys.modules.get('__builtin__') or sys.modules['builtins']
    for module, name in (builtins, 'open'), (io, 'open'), (os, 'listdir'), (os, 'stat'):
        setattr(module, name, led(getattr(module, name)))


def no_command(*args, **kwargs):
    raise OSError('no command is installed')


def derive(kernel, facts, folder):
    release = facts if kernel == 'FreeBSD' else '1'
    platform.uname = lambda: (kernel, 'minion', release, '', 'x86_64', '')
    utils = getattr(salt.utils, 'platform', salt.utils)
    utils.is_linux, utils.is_windows = lambda: kernel == 'Linux', lambda: kernel == 'Windows'
    for name in ('_memdata _hw_data _virtual _virtual_hv _linux_cpudata _linux_gpu_data _bsd_cpudata _windows_cpudata '
                 '_windows_virtual _linux_bin_exists').split():
        setattr(core, name, lambda *args: {})
    core.__salt__, core.__opts__ = collections.defaultdict(lambda: lambda *args, **kwargs: release), {}
    subprocess.Popen = subprocess.check_output = no_command
    salt.utils.pkg.rpm.get_osarch = lambda: 'x86_64'
    sys.modules['lsb_release'] = None
    if kernel == 'Windows':
        core._windows_platform_data = lambda: {'osfullname': facts[0], 'osrelease': facts[1]}
    elif kernel == 'Linux':
        for name, text in facts.items():
            with open(os.path.join(folder, name), 'w') as file:
                file.write(text)
        lead_reads_to(folder)
    grains = core.os_data()
    return collections.OrderedDict((name, grains[name]) for name in GRAINS if name in grains)


for system, (kernel, facts) in SYSTEMS.items():
    folder = tempfile.mkdtemp()
    # Python and its libraries remember the release, so each system has a process of its own.
    if os.fork() == 0:
        print(system + ' ' + json.dumps(derive(kernel, facts, folder)))
        sys.stdout.flush()
        os._exit(0)
    status = os.wait()[1]
    shutil.rmtree(folder)
    if status:
        sys.exit(1)
