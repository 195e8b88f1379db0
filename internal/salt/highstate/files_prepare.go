package highstate

import (
	"cmp"
	"path"
	"strings"

	"github.com/saltrender/saltrender/internal/python/pyre"
	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/source"
)

// prepare does what Salt does before it calls any state.
func (f *fileState) prepare() error {
	if err := f.copyArguments(); err != nil {
		return err
	}
	return cmp.Or(f.checkSources(), f.checkName(), f.checkSelfReference(), f.checkSlots())
}

// copyArguments also finds the state's environment.
func (f *fileState) copyArguments() error {
	f.args, f.env = f.chunk.Data.Clone(), f.chunk.Env
	for key, v := range f.chunk.Data.All() {
		if name := textOf(key); !isScalar(v) && !f.isRequisite(name) && name != includersKey {
			copied, err := f.rt.DeepCopy(v)
			if err != nil {
				return err
			}
			f.args.Replace(key, copied)
		}
	}
	if !f.rt.States.LocksEnv || !value.Truthy(f.option("lock_saltenv")) {
		if env := f.args.Get("saltenv"); env != nil {
			f.env = f.show(env)
			if fromYamlex, ok := env.(*value.SLSString); ok {
				f.env = fromYamlex.Quoted
			}
		} else if env, given := value.AsString(f.args.Get("env")); given && f.chunk.State == "file" {
			f.env = env
		}
	}
	return nil
}

func (f *fileState) checkSources() error {
	if !value.Truthy(f.arg("source")) || f.chunk.Function == "copy" {
		return nil
	}
	for _, candidate := range oneOrMany(f.arg("source")) {
		url := f.show(cmp.Or(placeOf(candidate).key, candidate))
		if mapped, _ := f.onHost(url); mapped == nil && !strings.Contains(url, "salt://") {
			return skip("its source is not a salt:// URL")
		}
	}
	return nil
}

func (f *fileState) checkName() error {
	switch {
	case !isText(f.args.Get("name")):
		return f.failAt("names", "the name '%s' is not a string", f.name)
	case f.name == "":
		return f.failAt("name", "the file's name is empty")
	case strings.HasPrefix(f.name, "~"):
		return f.expandHome()
	}
	return nil
}

// expandHome resolves a leading ~ that means root, whose home is the only one known without the minion.
func (f *fileState) expandHome() error {
	user, _, _ := strings.Cut(f.name[1:], "/")
	if cmp.Or(user, textOf(f.option("user"))) != "root" {
		return skip("its path depends on a home directory on the minion")
	}
	f.name = "/root" + f.name[1+len(user):]
	f.args.Set(f.text("name"), f.text(f.name))
	return nil
}

func (f *fileState) checkAbsolute() error {
	if path.IsAbs(f.name) {
		return nil
	}
	if textOf(f.minion.Grains.Get("os_family")) == "Windows" {
		if isWindowsPath(f.name) {
			return nil
		}
		return skip("its path has no drive, so it depends on the minion")
	}
	return f.failAt("name", "'%s' is not an absolute path", f.name).WithHint("give the path as the state's ID, or as its name")
}

// checkSelfReference fails a state whose require or watch matches the state itself.
func (f *fileState) checkSelfReference() error {
	for _, kind := range []string{"require", "watch"} {
		for _, requisite := range itemsOf(f.args.Get(kind)) {
			module, target := firstPair(requisite)
			if glob := textOf(target); textOf(module) == "file" && (pyre.Fnmatch(f.name, glob) || pyre.Fnmatch(f.chunk.ID, glob)) {
				return source.Place(placeOf(requisite).or(f.chunk.Pos), &RequisiteCycleError{IDs: []string{f.chunk.ID}})
			}
		}
	}
	return nil
}

func (f *fileState) checkSlots() error {
	for name, v := range f.args.All() {
		if rules := &f.rt.States.Files; rules.Slots && isSlot(v) || rules.NestedSlots && holdsSlot(v) {
			return skip("its " + f.show(name) + " has a slot, which the minion fills in while it runs")
		}
	}
	return nil
}

// checkCreated passes over a file that is managed only where it already exists.
func (f *fileState) checkCreated() error {
	if f.isOff("create") {
		return skip("create is off, so it is written only if the minion has it already")
	}
	return nil
}
