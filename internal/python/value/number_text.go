package value

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// FloatRepr is Python's repr of a float.
func FloatRepr(f float64) string { return floatText(f, -1, 16) }

// FloatStr is Python's str of a float.
func (rt *Runtime) FloatStr(f float64) string {
	if rt.Python.ShortFloats {
		return floatText(f, 12, 11)
	}
	return FloatRepr(f)
}

func floatText(f float64, digits, limit int) string {
	if name := nonFiniteName(f); name != "" {
		return name
	}
	return withFraction(significant(f, digits, limit, false))
}

// significant writes f to some digits or, if that is negative, to the fewest that identify it.
// It has an exponent from 10**limit on.
func significant(f float64, digits, limit int, keepZeros bool) string {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(f, 'e', max(digits-1, -1), 64), "e")
	if exponent, _ := strconv.Atoi(power); exponent < -4 || exponent >= limit {
		power = "e" + power
	} else if digits < 0 {
		return strconv.FormatFloat(f, 'f', -1, 64)
	} else {
		mantissa, power = strconv.FormatFloat(f, 'f', digits-1-exponent, 64), ""
	}
	if keepZeros {
		return mantissa + power
	}
	return trimFraction(mantissa) + power
}

func withFraction(number string) string {
	if strings.ContainsAny(number, ".e") {
		return number
	}
	return number + ".0"
}

func trimFraction(number string) string {
	if !strings.Contains(number, ".") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}

func nonFiniteName(f float64) string {
	switch {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	}
	return ""
}

// YAMLFloat is a float as PyYAML writes it.
func YAMLFloat(f float64) string {
	text := FloatRepr(f)
	switch {
	case nonFiniteName(f) != "":
		return text[:len(text)-3] + "." + text[len(text)-3:]
	case !strings.Contains(text, "."):
		return strings.Replace(text, "e", ".0e", 1)
	}
	return text
}

func (rt *Runtime) decimal(n *big.Int) (string, error) {
	if err := rt.allowBits(n.BitLen()); err != nil {
		return "", err
	}
	text := n.String()
	return text, rt.allowDigits(len(strings.TrimPrefix(text, "-")))
}

func (rt *Runtime) allowDigits(count int) error {
	if most := rt.Python.MaxIntDigits; most > 0 && count > most {
		return ValueError.New("exceeds the limit (%d) for integer string conversion", most)
	}
	return nil
}

// plainNumber strips the space from around a number, and turns the digits of other scripts into ASCII.
func plainNumber(text string) string {
	if IsASCII(text) {
		return strings.TrimFunc(text, IsSpace)
	}
	return strings.Map(func(r rune) rune {
		if !unicode.IsDigit(r) {
			return r
		}
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}, strings.TrimFunc(text, IsSpace))
}

// withoutSeparators removes the underscores that stand between two digits.
func (rt *Runtime) withoutSeparators(text string, base int) (string, bool) {
	for i := range len(text) {
		if text[i] == '_' && (!rt.Python.DigitSeparators || i == 0 || i == len(text)-1 ||
			digitValue(text[i-1]) >= base || digitValue(text[i+1]) >= base) {
			return "", false
		}
	}
	return strings.ReplaceAll(text, "_", ""), true
}

// ParseInt is Python's int(text, base).
func (rt *Runtime) ParseInt(text string, base int) (Value, error) {
	if base != 0 && (base < 2 || base > 36) {
		return nil, ValueError.New("int() base must be >= 2 and <= 36, or 0")
	}
	digits := plainNumber(text)
	sign := ""
	if digits != "" && (digits[0] == '-' || digits[0] == '+') {
		sign, digits = digits[:1], digits[1:]
		if rt.Python.Longs {
			digits = strings.TrimLeftFunc(digits, IsSpace)
		}
	}
	digits, radix := rt.cutBasePrefix(digits, base)
	digits, valid := rt.withoutSeparators(digits, radix)
	if valid && digits != "" && digitValue(digits[0]) < radix {
		if n, err := rt.parseDigits(sign, digits, radix); n != nil || err != nil {
			return n, err
		}
	}
	return nil, ValueError.New("invalid literal for int() with base %d: %s", base, rt.describe(rt.NativeIfASCII(text)))
}

func (rt *Runtime) cutBasePrefix(digits string, base int) (rest string, radix int) {
	if len(digits) > 1 && digits[0] == '0' {
		if which := strings.IndexByte("box", digits[1]|0x20); which >= 0 {
			radix = [...]int{2, 8, 16}[which]
			if base == 0 || base == radix {
				if rt.Python.DigitSeparators {
					return strings.TrimPrefix(digits[2:], "_"), radix
				}
				return digits[2:], radix
			}
		}
		switch {
		case base == 0 && rt.Python.Longs:
			return digits, 8
		case base == 0 && strings.Trim(digits, "0_") != "":
			return "", 10
		}
	}
	if base == 0 {
		return digits, 10
	}
	return digits, base
}

// parseDigits gives nil if they are not all digits.
func (rt *Runtime) parseDigits(sign, digits string, radix int) (Value, error) {
	small, err := strconv.ParseInt(sign+digits, radix, 64)
	if err == nil {
		return Int(small), nil
	}
	if !errors.Is(err, strconv.ErrRange) {
		return nil, nil
	}
	if radix&(radix-1) != 0 {
		if err := rt.allowDigits(len(digits)); err != nil {
			return nil, err
		}
	}
	if err := rt.allowBits(len(digits) * 6); err != nil {
		return nil, err
	}
	if rt.Python.Longs && radix <= digitValue('l') && digits[len(digits)-1]|0x20 == 'l' {
		digits = digits[:len(digits)-1]
	}
	if n, ok := new(big.Int).SetString(sign+digits, radix); ok {
		return FromBig(n), nil
	}
	return nil, nil
}

func (rt *Runtime) parseFloat(text string) (Value, error) {
	number, valid := rt.withoutSeparators(plainNumber(text), 10)
	if len(number) == 4 && strings.EqualFold(strings.TrimLeft(number, "+-"), "nan") {
		return Float(math.NaN()), nil
	}
	f, err := strconv.ParseFloat(number, 64)
	if !valid || strings.ContainsAny(number, "xX") || errors.Is(err, strconv.ErrSyntax) {
		return nil, ValueError.New("could not convert string to float: %s", rt.describe(rt.NativeIfASCII(text)))
	}
	return Float(f), nil
}
