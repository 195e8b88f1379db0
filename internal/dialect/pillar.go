package dialect

// Pillar is how top files are matched and pillar is compiled.
type Pillar struct{}

var (
	pillar2017 = Pillar{}
	pillar2018 = Pillar{}
	pillar3007 = Pillar{}
)
