package scene

import (
	"slices"
	"strconv"
)

const (
	maxListedNumbers = 1 << 14 // nobody reads more, and `packed` loads far sooner
	maxFillPeriod    = 16
)

func encodeBuffer(b *Buffer, columns int) yamlText {
	var m mapping
	if len(b.Record) > 1 {
		m.put("type", sequence(b.Record, elementName))
	} else if b.Record[0] != Uint {
		m.put("type", elementName(b.Record[0]))
	}
	content := b.Initial()
	used := b.Length
	for used > 0 && b.Get(content, used-1) == 0 {
		used--
	}
	if b.Length-used < maxFillPeriod && used > 0 { // a few zeros read better written out
		used = b.Length
	}
	length := entry{"length", whole(b.Length)}
	if used == 0 {
		return append(m, length).value()
	}
	if r := b.Random; r != nil && slices.Equal(content, b.random(r.Seed, r.Min, r.Max)) {
		random := mapping{{"seed", whole(int(r.Seed))}, {"min", decimal(r.Min)}, {"max", decimal(r.Max)}}
		return append(m, length, entry{"random", random.value()}).value()
	}
	if fill, exact := b.numbers(content, b.period(content)); exact {
		return append(m, length, entry{"fill", sequence(fill, func(cell yamlText) yamlText { return cell })}).value()
	}
	if cells, exact := b.numbers(content, used); exact {
		m.putIf(used < b.Length, length.key, length.value)
		return append(m, entry{"data", table(cells, columns)}).value()
	}
	return append(m, length, entry{"packed", literal(pack(content.Bytes()[:b.Size()]))}).value()
}

func elementName(number Number) yamlText {
	for name, known := range elementTypes {
		if known == number {
			return yamlText(name)
		}
	}
	return "unknown"
}

// period returns after how many elements content repeats, or 0 if that is too
// late for `fill` to be shorter than `data`.
func (b *Buffer) period(content Words) int {
	for period := len(b.Record); period <= maxFillPeriod && 4*period <= b.Length; period += len(b.Record) {
		if bytes := content.Bytes()[:b.Size()]; slices.Equal(bytes[b.Offset(period):], bytes[:len(bytes)-b.Offset(period)]) {
			return period
		}
	}
	return 0
}

// numbers writes the first elements, and reports whether a file can list them.
func (b *Buffer) numbers(content Words, count int) (cells []yamlText, exact bool) {
	if count == 0 || count > maxListedNumbers {
		return nil, false
	}
	cells = make([]yamlText, count)
	for i := range cells {
		if cells[i], exact = b.Type(i).encode(b.Get(content, i)); !exact {
			return nil, false
		}
	}
	return cells, true
}

// encode writes a code, and reports whether reading that gives the code back.
func (n Number) encode(code uint32) (text yamlText, exact bool) {
	value, _ := strconv.ParseFloat(n.Format(code), 64)
	return decimal(value), n.Code(value) == code
}

// Format returns the shortest decimal number that stands for a code.
func (n Number) Format(code uint32) string {
	value := n.Value(code)
	if n.IsInteger() {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	for digits := 1; digits <= 9; digits++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
		if n.Code(rounded) == code {
			value = rounded
			break
		}
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

func encodeImage(image *Image) yamlText {
	m := mapping{{"format", quote(image.Format)}}
	m.putIf(image.Shape != Volume, "size", wholes(image.Width, image.Height))
	m.putIf(image.Shape == Volume, "size", wholes(image.Width, image.Height, image.Layers))
	m.putIf(image.Shape == Array, "layers", whole(image.Layers))
	m.putIf(image.Samples > 1, "samples", whole(image.Samples))
	m.putIf(image.RoundUp, "round_up", "true")
	m.putIf(image.Levels > 1, "mipmaps", "true")

	s := image.Sampler
	m.putIf(s.Min != Nearest || s.Mag != Nearest, "filter", oneOrList([]Filter{s.Min, s.Mag}, quote))
	m.putIf(s.Mip != "" && s.Mip != s.Min, "mip_filter", quote(s.Mip))
	m.putIf(s.Wrap != [3]Wrap{Repeat, Repeat, Repeat}, "wrap", oneOrList(s.Wrap[:], quote))
	m.putIf(s.Border != [4]float64{}, "border", decimals(s.Border[:]))

	if image.Data == nil {
		m.putIf(image.Fill != nil, "fill", decimals(image.Fill))
	} else if cells, exact := image.numbers(); exact {
		channels := len(image.Format.Channels())
		m.put("data", table(cells, channels*min(image.Width, 16/channels)))
	} else {
		m.put("packed", literal(pack(image.Initial().Bytes())))
	}
	return m.value()
}

// numbers writes level 0, and reports whether that describes the whole image.
func (m *Image) numbers() (cells []yamlText, exact bool) {
	channels, words, texels := m.Format.Channels(), m.Format.TexelWords(), m.Level(0).Texels()
	if texels*len(channels) > maxListedNumbers {
		return nil, false
	}
	content := m.Initial()
	if m.Levels > 1 {
		derived := *m
		if derived.AddMipmaps(); !slices.Equal(derived.Data, content) {
			return nil, false
		}
	}
	for i := range texels {
		for _, channel := range channels {
			cell, exact := channel.encode(channel.Get(content[i*words:]))
			if !exact {
				return nil, false
			}
			cells = append(cells, cell)
		}
	}
	return cells, true
}
