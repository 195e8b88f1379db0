package dialect

// SaltFilters is the filters, tests and globals that Salt adds to Jinja.
type SaltFilters struct {
	// Lacks names, between spaces, those that some other release has and this one does not.
	Lacks string

	// NativeText makes helpers return Python 2's str, and encode their input as ASCII instead of UTF-8.
	NativeText bool
	// ListsInSetOrder makes union and its kin pass a list through a set, which reorders it.
	ListsInSetOrder bool
	// OrderedMapsHash makes an ordered map, such as one from pillar, count as a single value and not as a collection.
	OrderedMapsHash bool
	// AverageTruncates makes avg drop the remainder when every number is whole.
	AverageTruncates bool
	// ListsEveryChange makes compare_lists report all the differences each way, not only the last.
	ListsEveryChange bool
	// EncodeTakesOptions gives to_bytes, json_decode_dict and json_decode_list their later arguments.
	EncodeTakesOptions bool
	// LoosePatternLists makes check_whitelist_blacklist take any value for a list of patterns.
	LoosePatternLists bool
	// RandomStrIsDigest makes random_str the digest of a random number.
	RandomStrIsDigest bool
	// QuoteIterates makes quote loop over its input, where it later asks first whether it is empty.
	QuoteIterates bool
	// MicrosRoundAway rounds half a microsecond of a timestamp away from zero, not to even.
	MicrosRoundAway bool
	// CountParam is the name of exactly_n_true's argument.
	CountParam string

	// BundledIP selects Salt's own copy of Python 3.4's ipaddress module, with its older rules.
	BundledIP bool
	// PatchedIPv6 adds scopes to that copy, and thereby breaks its reading of several kinds of input.
	PatchedIPv6 bool
	// SubnetTakesNumbers lets network.ip_in_subnet take an address that is neither text nor a list.
	SubnetTakesNumbers bool
	// CIDRHasBroadcast makes network.convert_cidr report the broadcast address too.
	CIDRHasBroadcast bool
}

const (
	filtersRenamedIn2018 = " is_binary_file is_empty_file is_sorted "
	filtersAddedIn2018   = " is_bin_file is_empty json_encode_dict json_encode_list match raise rand_str random_hash" +
		" skip sorted_ignorecase to_num traverse "
	filtersAddedBy3007 = " append_dict_key_value combinations combinations_with_replacement compress" +
		" extend_dict_key_value filter_by_networks flatten from_entries hmac_compute human_to_bytes ifelse ipwrap" +
		" json_query method_call permutations product random_sample random_shuffle set_dict_key_value sha1" +
		" to_camelcase to_entries to_snake_case update_dict_key_value zip zip_longest "
)

func saltFiltersOf(salt, python version) SaltFilters {
	return SaltFilters{
		Lacks: choose(salt.before(2018, 3), filtersAddedIn2018, filtersRenamedIn2018) + choose(salt.before(3000), filtersAddedBy3007, ""),

		NativeText:         salt.before(2018, 3),
		ListsInSetOrder:    salt.before(2018, 3),
		OrderedMapsHash:    python.before(3),
		AverageTruncates:   python.before(3),
		ListsEveryChange:   salt.since(3000),
		EncodeTakesOptions: salt.since(2018, 3),
		LoosePatternLists:  salt.before(2018, 3),
		RandomStrIsDigest:  salt.before(2018, 3),
		QuoteIterates:      python.before(3),
		MicrosRoundAway:    python.before(3),
		CountParam:         choose(salt.since(3000), "amount", "n"),

		BundledIP:          python.before(3),
		PatchedIPv6:        salt.since(2018, 3) && python.before(3),
		SubnetTakesNumbers: salt.since(3000),
		CIDRHasBroadcast:   salt.since(3000),
	}
}
