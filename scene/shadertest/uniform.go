package shadertest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

var uniformType = regexp.MustCompile(`^(?:(float|int|uint)|([iu]?vec)([234])|mat([234])(?:x([234]))?)$`)

func (p *player) uniform(l *line) {
	typeName := l.word()
	match := uniformType.FindStringSubmatch(typeName)
	if match == nil {
		l.unsupported("uniforms of type %s", typeName)
	}
	count := 1
	for _, digit := range match[3:] {
		n, _ := strconv.Atoi(digit)
		count *= max(n, 1)
	}
	if match[4] != "" && match[5] == "" {
		count *= count
	}
	number := scene.Float
	switch typeName[0] {
	case 'i':
		number = scene.Int
	case 'u':
		number = scene.Uint
	}
	name := l.word()
	if block, member, ok := strings.Cut(name, "."); ok && p.blockSizes[block] != nil {
		name = block + subscripts(p.blockIndex, p.blockSizes[block]) + "." + member
	}
	if p.opaqueArrays[name] {
		name += "[0]"
	}
	p.uniforms[name] = l.numbers(number, min(count, max(len(l.words), 1)))
}

var opaqueArray = regexp.MustCompile(`(?:sampler|image)\w+\s+(\w+)\s*\[`)

// opaqueArrays returns the arrays of samplers and images, whose bare names stand for their first elements.
func opaqueArrays(all sources) map[string]bool {
	names := map[string]bool{}
	for _, match := range all.find(opaqueArray) {
		names[match[1]] = true
	}
	return names
}

var blockArray = regexp.MustCompile(`\buniform\s+(\w+)\s*\{[^}]*\}\s*\w+\s*(\[[^;]*\])\s*;`)

// blockSizes returns the dimensions of each array of uniform blocks, with 0 for any that is not a plain number.
func blockSizes(all sources) map[string][]int {
	sizes := map[string][]int{}
	for _, match := range all.find(blockArray) {
		sizes[match[1]] = nil
		for _, dimension := range strings.Split(match[2], "[")[1:] {
			size, _ := strconv.Atoi(strings.Trim(dimension, "] \t"))
			sizes[match[1]] = append(sizes[match[1]], size)
		}
	}
	return sizes
}

// subscripts spells out which element of an array of arrays has a running number.
func subscripts(index int, sizes []int) (text string) {
	for _, size := range slices.Backward(sizes[1:]) {
		size = max(size, 1)
		text, index = fmt.Sprintf("[%d]%s", index%size, text), index/size
	}
	return fmt.Sprintf("[%d]%s", index, text)
}
