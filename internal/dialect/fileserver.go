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
	// LiteralEnvFolders leaves __env__ in the path of a root as it is, instead of putting the environment's name there.
	LiteralEnvFolders bool
}

func fileServerOf(salt version) FileServer {
	keepsSlashes := salt.sincePatch(patches{3006: 27, 3007: 14})
	return FileServer{
		Slashes:           choose(salt.since(3008, 2), DropAllSlashes, choose(keepsSlashes, KeepSlashes, DropOneSlash)),
		LiteralEnvFolders: salt.before(3006),
	}
}
