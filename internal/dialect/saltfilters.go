package dialect

// SaltFilters is the filters, tests and globals that Salt adds to Jinja.
type SaltFilters struct {
	// Lacks lists those that some other release has and this one does not.
	Lacks Names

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
	// WholeMatchIsGroup makes regex_search and regex_match give the whole match for a pattern with no groups.
	WholeMatchIsGroup bool
	// CountParam is the name of exactly_n_true's argument.
	CountParam string

	// BundledIP selects Salt's own copy of Python 3.4's ipaddress module, with its older rules.
	BundledIP bool
	// PatchedIPv6 adds scopes to that copy, and thereby breaks its reading of several kinds of input.
	PatchedIPv6 bool
	// AnyValueMayBePacked makes that patch take the length of any value, to see if it is a packed address.
	AnyValueMayBePacked bool
	// SubnetTakesNumbers lets network.ip_in_subnet take an address that is neither text nor a list.
	SubnetTakesNumbers bool
	// CIDRHasBroadcast makes network.convert_cidr report the broadcast address too.
	CIDRHasBroadcast bool
}

func saltFiltersOf(salt, python version) SaltFilters {
	return SaltFilters{
		Lacks: lackedFilters(salt),

		NativeText:         salt.before(2018, 3),
		ListsInSetOrder:    salt.before(2018, 3),
		OrderedMapsHash:    !salt.sincePatch(patches{3006: 8, 3007: 1}),
		AverageTruncates:   python.before(3),
		ListsEveryChange:   salt.since(3000),
		EncodeTakesOptions: salt.since(2018, 3),
		LoosePatternLists:  salt.before(2018, 3),
		RandomStrIsDigest:  salt.before(2018, 3),
		WholeMatchIsGroup:  salt.since(3008),
		CountParam:         choose(salt.since(3000), "amount", "n"),

		BundledIP:           python.before(3),
		PatchedIPv6:         salt.since(2018, 3) && salt.before(3003),
		AnyValueMayBePacked: salt.since(2018, 3) && salt.before(2019, 2),
		SubnetTakesNumbers:  salt.since(2019, 2),
		CIDRHasBroadcast:    salt.since(3001),
	}
}

func lackedFilters(salt version) Names {
	return namesIf(salt.since(2018, 3), "is_binary_file is_empty_file is_sorted") +
		namesIf(salt.before(2018, 3), "is_bin_file is_empty json_encode_dict json_encode_list match raise rand_str "+
			"random_hash skip sorted_ignorecase to_num tojson traverse xml") +
		namesIf(salt.before(3000), "append_dict_key_value extend_dict_key_value set_dict_key_value update_dict_key_value "+
			"hmac_compute json_query sha1 to_camelcase to_snake_case") +
		namesIf(salt.before(3001), "filter_by_networks method_call") +
		namesIf(salt.before(3005), "combinations combinations_with_replacement compress permutations product zip zip_longest "+
			"dict_to_sls_yaml_params flatten human_to_bytes random_sample random_shuffle") +
		namesIf(salt.before(3006), "ifelse ipwrap") +
		namesIf(salt.before(3007), "from_entries to_entries")
}
