package dialect

// Serializers is how values become YAML, JSON and other formats.
type Serializers struct{}

var (
	serializers2017 = Serializers{}
	serializers2018 = Serializers{}
	serializers3007 = Serializers{}
)
