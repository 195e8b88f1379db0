package dialect

// SlashRule is what becomes of further slashes after salt://, such as salt://{{ slspath }}/file has at the top of a root.
type SlashRule uint8

// The rules for slashes.
const (
	DropOneSlash   SlashRule = iota // but not from the items of a list of sources
	KeepSlashes                     // so the file is not found
	DropAllSlashes                  // wherever a URL is read
)

// FileServer is how the roots are read.
type FileServer struct {
	Slashes SlashRule
	// SlashesStartHost makes DropOneSlash drop three characters of a name that starts with two slashes, as Python 2's urlunparse does.
	SlashesStartHost bool
	// LiteralEnvFolders leaves __env__ in the path of a root as it is, instead of putting the environment's name there.
	LiteralEnvFolders bool
}

func fileServerOf(salt, python version) FileServer {
	keepsSlashes := salt.sincePatch(patches{3006: 27, 3007: 14})
	return FileServer{
		Slashes:           choose(salt.since(3008, 2), DropAllSlashes, choose(keepsSlashes, KeepSlashes, DropOneSlash)),
		SlashesStartHost:  python.before(3),
		LiteralEnvFolders: salt.before(3006),
	}
}
