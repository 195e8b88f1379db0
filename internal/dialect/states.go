package dialect

import "slices"

// States is the state compiler and the file states.
type States struct {
	// RenderersCopyData gives SLS files their own pillar and grains, apart from those of the salt object.
	RenderersCopyData bool
	// RenderersShareGrains limits that to pillar, until the salt object needs grains of its own.
	RenderersShareGrains bool
	// ByteFormatting fails on a state whose name is unicode beyond ASCII, and on such contents with no encoding.
	ByteFormatting bool
	// DecodesPillar fails every state function while pillar holds bytes that are not UTF-8.
	DecodesPillar bool
	// LocksEnv honours lock_saltenv, and pillarenv_from_saltenv in the arguments of a call.
	LocksEnv bool
	// TrimsNames strips the space around each SLS in a comma-separated list.
	TrimsNames bool
	// LowSLSTakesPillar makes state.show_low_sls honour its pillar argument.
	LowSLSTakesPillar bool
	// ListsStates provides state.show_states, state.sls_exists and state.id_exists.
	ListsStates bool
	// NoTopComment is the comment of a highstate for which no top file has an entry.
	NoTopComment string

	// SameStrategyPinsEnv makes the "same" top strategy read only the default_top environment.
	SameStrategyPinsEnv bool
	// GlobsInPathOrder expands an SLS glob in the order of the files' paths, not of their SLS names.
	GlobsInPathOrder bool
	// AlwaysListsBase makes base available even if env_order leaves it out.
	AlwaysListsBase bool
	// DynamicEnv makes every environment available if there is one named __env__.
	DynamicEnv bool
	// DynamicEnvIncludes lets an SLS include another from such an environment.
	DynamicEnvIncludes bool
	// RecordsIncluders notes on a state the SLS files that led to it, which sls requisites then match.
	RecordsIncluders bool
	// ExcludeDropsExtensions ignores the extensions of an excluded SLS.
	ExcludeDropsExtensions bool
	// ExtendNeedsModule keeps an extension from adding a state module to an ID.
	ExtendNeedsModule bool

	Requisites Requisites
	Files      FileStates
}

// Requisites is how states refer to each other.
type Requisites struct {
	// Graph links every requisite before any state runs, so one that is missing or circular stops the whole run.
	// The low state is then in the graph's order, and a watch or a prereq leaves its mark there.
	Graph bool
	// StrictShape checks the shape of every kind of requisite before the run, and allows none in a state module's place.
	StrictShape bool
	// Watchers are the state modules that react to a watch.
	Watchers []string
	// ChainsTrials makes the trial of a state for a prereq depend on the state's own prereqs.
	ChainsTrials bool
	// EmptySLSIsMet lets a requisite name an SLS that was rendered but has no states.
	EmptySLSIsMet bool
	// LimitsPasses fails a state whose requisites stay unmet however often they are followed. Otherwise Salt recurses until it crashes.
	LimitsPasses bool
	// FailureIsNoChange passes over a state whose onchanges failed, instead of failing it too.
	FailureIsNoChange bool
	// AnyForms provides require_any, watch_any, onfail_any and onchanges_any.
	AnyForms bool
	// OnfailAll provides onfail_all, and makes one failure enough for onfail.
	OnfailAll bool
	// BareTargets lets an _in form, use, prereq or listen name a state without its module.
	BareTargets bool
	// BareNameLeaksModule makes the search for a bare name change the module of the state that asked.
	BareNameLeaksModule bool
	// ModuleMustMatch makes an _in form, use or prereq pass over an ID that lacks the module it names.
	ModuleMustMatch bool
	// CanBeDisabled honours the disabled_requisites option.
	CanBeDisabled bool
	// NullIsMet lets a requisite with no value pass, unless another has to be followed.
	NullIsMet bool
	// SkippedAreNamed gives the result of a state that did not run its ID and name.
	SkippedAreNamed bool
	// StateOverridesFailhard lets a state opt out of the failhard option.
	StateOverridesFailhard bool
}

// LineRule is how file.managed makes lines of its contents.
type LineRule uint8

// The rules for contents.
const (
	JoinLines    LineRule = iota // items are joined as they are; contents_newline adds a last line end
	EndEachLine                  // every line is given a line end; contents_newline only fills an empty file
	TrimLastLine                 // every line is given a line end; turning contents_newline off removes the last
)

// FileStates is file.managed, file.serialize and file.recurse.
type FileStates struct {
	Lines LineRule
	// NULMeansBinary writes contents that hold a NUL as they are. Otherwise that holds for bytes that are not text.
	NULMeansBinary bool
	// Attrs makes attrs a parameter, which templates see.
	Attrs bool
	// LaterParameters are the parameters of file.managed beyond the first release's. Templates see any other argument.
	LaterParameters []string
	// Slots evaluates arguments that begin with __slot__.
	Slots bool
	// NestedSlots also evaluates those inside a map or a list.
	NestedSlots bool
	// SerializerArgument provides serializer, beside formatter.
	SerializerArgument bool
	// SerializerOptions provides serializer_opts.
	SerializerOptions bool
	// MasksDataset makes file.serialize write asterisks for the strings of its dataset_pillar.
	MasksDataset bool
	// SourcesAreText fails a list of sources in which one is given with its hash.
	SourcesAreText bool
	// PatternLists lets include_pat and exclude_pat be lists.
	PatternLists bool
	// LinksHideByPrefix makes keep_symlinks drop every file whose path merely begins with a link's.
	LinksHideByPrefix bool
	// MergesFolders gives file.recurse its merge argument, and makes it pass over a source that is a file.
	MergesFolders bool
}

func statesOf(salt version) States {
	return States{
		RenderersCopyData:    salt.since(3003),
		RenderersShareGrains: salt.since(3008),
		ByteFormatting:       salt.before(2018, 3),
		DecodesPillar:        salt.since(2018, 3) && salt.before(3000),
		LocksEnv:             salt.since(2018, 3),
		TrimsNames:           salt.since(2019, 2),
		LowSLSTakesPillar:    salt.since(2018, 3),
		ListsStates:          salt.since(2019, 2),
		NoTopComment:         "No Top file or master_tops data matches found." + choose(salt.since(2019, 2), " Please see master log for details.", ""),

		SameStrategyPinsEnv:    salt.before(2018, 3),
		GlobsInPathOrder:       salt.before(2018, 3),
		AlwaysListsBase:        salt.since(3004),
		DynamicEnv:             salt.since(2019, 2),
		DynamicEnvIncludes:     salt.since(3006),
		RecordsIncluders:       salt.since(3007),
		ExcludeDropsExtensions: salt.since(3006),
		ExtendNeedsModule:      salt.since(3004) && salt.before(3006),

		Requisites: requisitesOf(salt),
		Files:      fileStatesOf(salt),
	}
}

func requisitesOf(salt version) Requisites {
	return Requisites{
		Graph:       salt.since(3008),
		StrictShape: salt.since(3008),
		Watchers: slices.Concat(
			[]string{"at", "cmd", "etcd", "event", "module", "mount", "pkg", "service", "test"},
			named(salt.before(2019, 2), "docker"),
			named(salt.before(3008), "docker_container", "docker_image", "kernelpkg", "supervisord", "tomcat"),
		),
		ChainsTrials:           salt.sincePatch(patches{3006: 27, 3007: never, 3008: 2}),
		EmptySLSIsMet:          salt.since(3006, 26) && salt.before(3007),
		LimitsPasses:           salt.since(3006),
		FailureIsNoChange:      salt.sincePatch(patches{3006: 28, 3007: 15, 3008: 3}),
		AnyForms:               salt.since(2018, 3),
		OnfailAll:              salt.since(3004),
		BareTargets:            salt.since(2018, 3),
		BareNameLeaksModule:    salt.since(2018, 3) && salt.before(3006),
		ModuleMustMatch:        salt.since(3004),
		CanBeDisabled:          salt.since(3004),
		NullIsMet:              salt.since(3006),
		SkippedAreNamed:        salt.since(3006),
		StateOverridesFailhard: salt.since(2019, 2),
	}
}

func fileStatesOf(salt version) FileStates {
	return FileStates{
		Lines:          choose(salt.before(2018, 3), JoinLines, choose(salt.before(3004), EndEachLine, TrimLastLine)),
		NULMeansBinary: salt.before(2019, 2),
		Attrs:          salt.since(2018, 3),
		LaterParameters: slices.Concat(
			named(salt.since(2018, 3), "win_perms_reset"),
			named(salt.since(2019, 2), "tmp_dir"),
			named(salt.since(3004), "selinux", "verify_ssl", "creates"),
			named(salt.since(3006), "use_etag", "cmd_opts_exclude", "umask"),
			named(salt.since(3007), "signature", "source_hash_sig", "signed_by_any", "signed_by_all", "keyring", "gnupghome"),
			named(salt.since(3008), "ignore_ordering", "ignore_whitespace", "ignore_comment_characters", "new_file_diff", "sig_backend", "no_log"),
		),
		Slots:              salt.since(2018, 3),
		NestedSlots:        salt.since(3004),
		SerializerArgument: salt.since(3004),
		SerializerOptions:  salt.since(2019, 2),
		MasksDataset:       salt.since(3008) && salt.before(3008, 3),
		SourcesAreText:     salt.since(3006, 1),
		PatternLists:       salt.since(3004),
		LinksHideByPrefix:  salt.before(3006),
		MergesFolders:      salt.since(3008),
	}
}
