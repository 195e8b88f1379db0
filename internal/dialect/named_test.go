package dialect

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestNamedFindsEachSpellingOfARelease(t *testing.T) {
	for name, want := range map[string]*Dialect{
		"": Safe, "safe": Safe, "3007": Salt3007, "3007.1": Salt3007, "2018.3.5": Salt2018, "3004.2": Salt3004, "3006.27": Salt3006,
	} {
		if got, err := Named(name); got != want {
			t.Errorf("%q is not %s: %v", name, want.Name, err)
		}
	}
}

func TestPatchReleaseKeepsItsLine(t *testing.T) {
	d, err := Named("3006.9")
	if err != nil {
		t.Fatal(err)
	}
	if r := d.Release; d.Name != "3006.9" || r.Salt != "3006.9" || r.Line != "3006" || !slices.Equal(r.SaltInfo, []int{3006, 9}) {
		t.Errorf("%s is %+v", d.Name, r)
	}
	if again, _ := Named("3006.9"); again != d || d.Python != Salt3006.Python {
		t.Error("a patch release is one dialect, on its line's Python")
	}
}

func TestNamedRefusesOtherReleases(t *testing.T) {
	for name, want := range map[string]string{
		"3002":     "the nearest are 2019.2 (Salt 2019.2.8) and 3004 (Salt 3004.2)",
		"3005.1":   "the nearest are 3004 (Salt 3004.2) and 3006 (Salt 3006.27)",
		"2018.3.4": "and 2018.3 (Salt 2018.3.5)",
		"2016.11":  "the nearest is 2017.7",
		"3009":     "the nearest is 3008",
		"3006.09":  "3006 (Salt 3006.27)",
		"3006.x":   "choose one of 2017.7, 2018.3, 2019.2, 3004, 3006, 3007, 3008, safe",
	} {
		_, err := Named(name)
		if _, ok := errors.AsType[*UnknownError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSincePatchFollowsEachLine(t *testing.T) {
	for release, want := range map[string]bool{
		"3004.2": false, "3006.8": false, "3006.9": true, "3007.1": false, "3007.2": true, "3008.0": true,
	} {
		if parseVersion(release).sincePatch(patches{3006: 9, 3007: 2}) != want {
			t.Errorf("%s is not %v", release, want)
		}
	}
	if Salt3007.versions.salt.sincePatch(patches{3006: 9, 3007: never}) {
		t.Error("a line got what it never did")
	}
}
