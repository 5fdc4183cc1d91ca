package textfile

import "fmt"

// CheckEncoding refuses UTF-16 and UTF-32, for text that does not come from [Read].
func CheckEncoding(text []byte) error {
	if encoding := wideEncoding(text); encoding != "" {
		return fmt.Errorf("the file is %s text; save it as UTF-8", encoding)
	}
	return nil
}
