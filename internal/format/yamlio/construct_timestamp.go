package yamlio

import (
	"strconv"
	"time"

	"github.com/saltrender/saltrender/internal/python/value"
	"github.com/saltrender/saltrender/internal/support/memo"
)

var timestampPattern = memo.Regexp(`^(\d{4})-(\d\d?)-(\d\d?)(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|([-+])(\d\d?)(?::(\d\d))?))?)?\n?$`)

// The groups of timestampPattern.
const (
	yearPart = iota + 1
	monthPart
	dayPart
	hourPart
	minutePart
	secondPart
	fractionPart
	zonePart
	zoneSignPart
	zoneHourPart
	zoneMinutePart
)

// timestamp is a date or a datetime, or nil if there is no such time.
func (c *constructor) timestamp(text string) value.Value {
	parts := timestampPattern().FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	parts[fractionPart] = (parts[fractionPart] + "000000")[:6]
	number := func(part int) int {
		n, _ := strconv.Atoi(parts[part]) // a part that is left out is 0
		return n
	}
	if parts[hourPart] == "" {
		if date, err := value.NewDate(number(yearPart), number(monthPart), number(dayPart)); err == nil {
			return date
		}
		return nil
	}
	moment, err := value.NewDateTime(number(yearPart), number(monthPart), number(dayPart),
		number(hourPart), number(minutePart), number(secondPart), number(fractionPart), nil)
	if err != nil {
		return nil
	}
	offset := time.Duration(number(zoneHourPart))*time.Hour + time.Duration(number(zoneMinutePart))*time.Minute
	if parts[zoneSignPart] == "-" {
		offset = -offset
	}
	moment.Time = moment.Time.Add(-offset)
	if parts[zonePart] != "" && c.rt.PyYAML.KeepsTimeZone {
		if offset.Abs() >= 24*time.Hour {
			return nil
		}
		moment.Time, moment.Aware = moment.Time.In(time.FixedZone("", int(offset.Seconds()))), true
	}
	return moment
}
