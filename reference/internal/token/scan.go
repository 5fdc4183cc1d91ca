package token

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/glcheck/glcheck/scene"
)

// MaxTokens bounds the tokens of a shader: those written, and those that its macros handle.
const MaxTokens = 1 << 20

// TooManyTokens stops the compiler at [MaxTokens].
func (p Pos) TooManyTokens() {
	p.Unsupported("shaders of more than %d tokens, with macros expanded", MaxTokens)
}

// Lines yields the tokens of each logical line that has any, and the number of
// the line on which it ends. A backslash or a block comment joins lines.
func Lines(lines []scene.Line) iter.Seq2[[]Token, int] {
	return func(yield func([]Token, int) bool) {
		var s scanner
		for next := 0; next < len(lines); {
			next = s.splice(lines, next)
			s.scan()
			if !s.inComment && len(s.tokens) > 0 {
				if !yield(s.tokens, next) {
					return
				}
				s.tokens = nil
			}
		}
		if s.inComment {
			s.commentStart.Fail("this comment has no end")
		}
	}
}

// Single returns the one token that a text spells, for the ## operator.
func Single(text string, pos Pos) (Token, bool) {
	kind, length := classify(text)
	return Token{Pos: pos, Text: text, Kind: kind}, length == len(text)
}

type scanner struct {
	text         string // of the lines that backslashes join
	lines        []scene.Line
	starts       []int // where each of them starts in text
	tokens       []Token
	inComment    bool
	commentStart Pos
}

// splice joins the lines that end in a backslash, from the first on, and returns the index of the line after
// them.
func (s *scanner) splice(lines []scene.Line, first int) (next int) {
	var text strings.Builder
	s.starts = s.starts[:0]
	continued := true
	for next = first; continued && next < len(lines); next++ {
		var piece string
		piece, continued = strings.CutSuffix(lines[next].Text, `\`)
		s.starts = append(s.starts, text.Len())
		text.WriteString(piece)
	}
	s.text, s.lines = text.String(), lines[first:next]
	return next
}

func (s *scanner) pos(offset int) Pos {
	piece := sort.SearchInts(s.starts, offset+1) - 1
	return Pos{&s.lines[piece], offset - s.starts[piece]}
}

func (s *scanner) scan() {
	space := true
	for offset := 0; offset < len(s.text); {
		rest := s.text[offset:]
		switch {
		case s.inComment:
			end := strings.Index(rest, "*/")
			if end < 0 {
				return
			}
			offset, s.inComment, space = offset+end+2, false, true
		case strings.HasPrefix(rest, "//"):
			return
		case strings.HasPrefix(rest, "/*"):
			s.inComment, s.commentStart = true, s.pos(offset)
			offset += 2
		case strings.IndexByte(" \t\v\f", rest[0]) >= 0:
			offset, space = offset+1, true
		default:
			if len(s.tokens) == MaxTokens {
				s.pos(offset).TooManyTokens()
			}
			kind, length := classify(rest)
			s.tokens = append(s.tokens, Token{s.pos(offset), rest[:length], kind, space})
			offset, space = offset+length, false
		}
	}
}

var longPunctuation = []string{
	"<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
	"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##",
}

// classify measures the token at the start of a text.
func classify(text string) (Kind, int) {
	switch c := text[0]; {
	case isDigit(c) || c == '.' && len(text) > 1 && isDigit(text[1]):
		return Number, numberLength(text)
	case isLetter(c):
		length := 1
		for length < len(text) && (isLetter(text[length]) || isDigit(text[length])) {
			length++
		}
		return Identifier, length
	case strings.IndexByte("+-*/%<>=!&|^~?:;,.()[]{}#", c) >= 0:
		if i := slices.IndexFunc(longPunctuation, func(p string) bool { return strings.HasPrefix(text, p) }); i >= 0 {
			return Punctuation, len(longPunctuation[i])
		}
		return Punctuation, 1
	}
	_, length := utf8.DecodeRuneInString(text)
	return Stray, length
}

// numberLength takes in everything that could belong to a number; the checker
// decides whether it is one.
func numberLength(text string) int {
	hex := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X")
	dots := 0
	for i := range len(text) {
		c := text[i]
		if c == '.' {
			dots++
		}
		exponentSign := (c == '+' || c == '-') && !hex && text[i-1]|0x20 == 'e'
		if !isDigit(c) && !isLetter(c) && !exponentSign && (c != '.' || dots > 1) {
			return i
		}
	}
	return len(text)
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
