package config

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/format/jsonio"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// DefaultSystem is that of a minion whose grains name none.
const DefaultSystem = "ubuntu-24.04"

// derivedGrains holds what each release derives from each system's release files: a name and a JSON map on each line.
//
//go:embed systems
var derivedGrains embed.FS

// system is one release of an operating system, with what its release files do not say.
type system struct{ name, codename, kernel, systemd string }

// Within a distribution, the first is the one that its bare name means.
var systems = []system{
	{DefaultSystem, "noble", "6.8.0-31-generic", "255"},
	{"ubuntu-22.04", "jammy", "5.15.0-91-generic", "249"},
	{"ubuntu-20.04", "focal", "5.4.0-169-generic", "245"},
	{"ubuntu-18.04", "bionic", "4.15.0-213-generic", "237"},
	{"ubuntu-16.04", "xenial", "4.4.0-210-generic", "229"},
	{"debian-12", "bookworm", "6.1.0-18-amd64", "252"},
	{"debian-13", "trixie", "6.12.38+deb13-amd64", "257"},
	{"debian-11", "bullseye", "5.10.0-26-amd64", "247"},
	{"debian-10", "buster", "4.19.0-25-amd64", "241"},
	{"debian-9", "stretch", "4.9.0-19-amd64", "232"},
	{"rhel-9", "", "5.14.0-427.el9.x86_64", "252"},
	{"rhel-8", "", "4.18.0-553.el8.x86_64", "239"},
	{"rhel-7", "", "3.10.0-1160.el7.x86_64", "219"},
	{"rocky-9", "", "5.14.0-427.el9.x86_64", "252"},
	{"rocky-8", "", "4.18.0-553.el8.x86_64", "239"},
	{"almalinux-9", "", "5.14.0-427.el9.x86_64", "252"},
	{"almalinux-8", "", "4.18.0-553.el8.x86_64", "239"},
	{"centos-7", "", "3.10.0-1160.el7.x86_64", "219"},
	{"centos-stream-9", "", "5.14.0-427.el9.x86_64", "252"},
	{"amazon-2023", "", "6.1.79-99.164.amzn2023.x86_64", "252"},
	{"amazon-2", "", "5.10.210-201.852.amzn2.x86_64", "219"},
	{"oracle-9", "", "5.15.0-205.149.5.1.el9uek.x86_64", "252"},
	{"oracle-8", "", "5.15.0-206.153.7.1.el8uek.x86_64", "239"},
	{"fedora-42", "", "6.14.0-63.fc42.x86_64", "257"},
	{"fedora-41", "", "6.11.4-301.fc41.x86_64", "256"},
	{"sles-15", "", "6.4.0-150600.21-default", "254"},
	{"sles-12", "", "4.12.14-120-default", "228"},
	{"opensuse-15.6", "leap", "6.4.0-150600.21-default", "254"},
	{"opensuse-16.0", "", "6.12.0-160000.5-default", "257"},
	{"opensuse-tumbleweed", "tumbleweed", "6.12.6-1-default", "256"},
	{"freebsd-14", "", "14.2-RELEASE", ""},
	{"freebsd-13", "", "13.4-RELEASE", ""},
	{"windows-2022", "", "10.0.20348", ""},
	{"windows-2019", "", "10.0.17763", ""},
	{"windows-11", "", "10.0.22631", ""},
}

// SystemNames lists the built-in operating systems, the default first.
func SystemNames() []string {
	names := make([]string, len(systems))
	for i, s := range systems {
		names[i] = s.name
	}
	return names
}

// CheckSystem fails for a name that is not that of a built-in system.
func CheckSystem(name string) error {
	_, err := findSystem(name)
	return err
}

// findSystem takes one of SystemNames, a distribution alone, or a code name such as "jammy".
func findSystem(name string) (system, error) {
	wanted := strings.ToLower(name)
	for _, s := range systems {
		if s.name == wanted || s.codename == wanted || strings.HasPrefix(s.name, wanted+"-") {
			return s, nil
		}
	}
	return system{}, fmt.Errorf("unknown operating system %q: choose one of %s", name, strings.Join(SystemNames(), ", "))
}

// grains is those that name the system.
func (s system) grains(rt *value.Runtime) (*value.Dict, error) {
	recorded, err := derivedGrains.ReadFile("systems/" + rt.Release.Line + ".txt")
	if err != nil {
		return nil, fmt.Errorf("no built-in systems for Salt %s: %w", rt.Release.Salt, err)
	}
	_, rest, _ := strings.Cut(string(recorded), s.name+" ")
	line, _, _ := strings.Cut(rest, "\n")
	data, err := jsonio.LoadOrdered(value.PlainRuntime(), &source.Text{String: line})
	if err != nil {
		return nil, err
	}
	grains := data.(*value.Dict)
	RestoreTuples(grains)
	grains.Update(s.platformGrains())
	return grains, nil
}

// RestoreTuples undoes what JSON or YAML does to a minion's own grains.
func RestoreTuples(grains *value.Dict) {
	if version, isList := grains.Get("osrelease_info").(*value.List); isList {
		grains.Set(value.Str("osrelease_info"), value.NewTuple(version.Items...))
	}
}

func (s system) is(distributions ...string) bool {
	distribution, _, _ := strings.Cut(s.name, "-")
	return slices.Contains(distributions, distribution)
}

func (s system) platformGrains() *value.Dict {
	arch := "x86_64"
	switch {
	case s.is("windows"):
		return mapOf(text("kernel", "Windows"), text("kernelrelease", s.kernel), text("kernelversion", s.kernel), text("osversion", s.kernel),
			text("cpuarch", "AMD64"), text("init", "Windows"), text("osmanufacturer", "Microsoft Corporation"))
	case s.is("freebsd"):
		return mapOf(text("kernel", "FreeBSD"), text("kernelrelease", s.kernel), text("cpuarch", "amd64"), text("osarch", "amd64"))
	case s.is("debian", "ubuntu"):
		arch = "amd64"
	}
	return mapOf(text("kernel", "Linux"), text("kernelrelease", s.kernel), text("cpuarch", "x86_64"), text("osarch", arch),
		text("init", "systemd"), grain{"systemd", mapOf(text("version", s.systemd))})
}
