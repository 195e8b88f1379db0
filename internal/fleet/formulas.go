package fleet

import (
	"errors"
	"slices"
	"strings"

	"github.com/saltrender/saltrender/internal/jinja/engine"
	"github.com/saltrender/saltrender/internal/salt/fileroots"
	"github.com/saltrender/saltrender/internal/salt/highstate"
	"github.com/saltrender/saltrender/internal/source"
)

// AbsentFormula is the top folder of the SLS, the template or the source that a failure misses, if no root has that folder at all.
func AbsentFormula(failure *source.Error, tree *fileroots.Tree) string {
	folder := topFolder(failure)
	if folder == "" || !failure.Pos.Known() || slices.ContainsFunc(tree.Envs(), func(env string) bool {
		return slices.ContainsFunc(tree.Files(env, folder), func(name string) bool { return name == folder+".sls" || strings.HasPrefix(name, folder+"/") })
	}) {
		return ""
	}
	return folder
}

// topFolder is the first part of the name of an SLS, a template or a source that was not found.
func topFolder(err error) string {
	if missing, ok := errors.AsType[*highstate.MissingSLSError](err); ok {
		top, _, _ := strings.Cut(strings.ReplaceAll(missing.Name, "/", "."), ".")
		return top
	}
	var path string
	if missing, ok := errors.AsType[*highstate.MissingSourceError](err); ok {
		path, _, _ = fileroots.ParseURL(missing.URL)
	} else if missing, ok := errors.AsType[*engine.NotFoundError](err); ok {
		path = missing.Names
	}
	if top, _, nested := strings.Cut(path, "/"); nested && !strings.ContainsAny(top, ".:") {
		return top
	}
	return ""
}
