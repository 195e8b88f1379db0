package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/saltrender/saltrender/internal/fleet"
	"github.com/saltrender/saltrender/internal/fleet/diff"
	"github.com/saltrender/saltrender/internal/source"
	"github.com/saltrender/saltrender/internal/support/phrase"
)

// Join reads JSON reports and merges them. It demands every shard of a fleet, once each,
// since a part that no one compared would pass as clean.
func Join(files []*source.File) (*diff.Report, error) {
	parts, shards := make([]*diff.Report, len(files)), make([]fleet.Shard, len(files))
	for i, file := range files {
		var err error
		if parts[i], shards[i], err = parse(file); err != nil {
			return nil, source.Errorf(source.Pos{}, "%s is not a report: %w", file.Path, err).
				WithHint("a report is what diff or snapshot prints with --out json")
		}
	}
	if err := checkShards(files, shards); err != nil {
		return nil, err
	}
	return diff.Merge(parts...)
}

func parse(file *source.File) (report *diff.Report, shard fleet.Shard, err error) {
	if file.Text == "" {
		return nil, shard, errors.New("it is empty")
	}
	var mismatch *json.UnmarshalTypeError
	switch err := json.Unmarshal([]byte(file.Text), &report); {
	case errors.As(err, &mismatch):
		return nil, shard, fmt.Errorf("unexpected %s on line %d", mismatch.Value, file.At(int(mismatch.Offset)-1).Line())
	case err != nil:
		return nil, shard, fmt.Errorf("malformed JSON: %w", err)
	case report == nil || report.Findings == nil || report.Covered == nil:
		return nil, shard, errors.New("it lacks the lists 'findings' and 'covered'")
	case report.Shard != "" && shard.Set(report.Shard) != nil:
		return nil, shard, fmt.Errorf("its shard '%s' is not I/N", report.Shard)
	}
	for _, finding := range report.Findings {
		if !slices.Contains(diff.Kinds, finding.Kind) {
			return nil, shard, fmt.Errorf("a finding has the unknown kind '%s'", finding.Kind)
		}
	}
	if err := report.CheckVariants(); err != nil {
		return nil, shard, err
	}
	return report, shard, nil
}

func checkShards(files []*source.File, shards []fleet.Shard) error {
	total, holder := shards[0].Count, map[int]string{}
	for i, shard := range shards {
		if shard.Count != total {
			return fmt.Errorf("%s is %s, but %s is %s", files[0].Path, describe(shards[0]), files[i].Path, describe(shard))
		}
		if earlier, repeated := holder[shard.Index]; repeated && total > 0 {
			return fmt.Errorf("%s and %s are both %s", earlier, files[i].Path, describe(shard))
		}
		holder[shard.Index] = files[i].Path
	}
	for index := 1; index <= total; index++ {
		if _, given := holder[index]; !given {
			return fmt.Errorf("shard %d/%d is missing, so part of the fleet was not compared (got %d of %s)",
				index, total, len(shards), phrase.Count(total, "shard"))
		}
	}
	return nil
}

func describe(shard fleet.Shard) string {
	if shard.Count == 0 {
		return "not a shard"
	}
	return "shard " + shard.String()
}
