package fix

// What unsafe fixes take on trust. Each follows the words "assumes that".
const (
	assumesPlainCallers = "callers in other packages pass plain text"
	assumesPlainSource  = "the text is not escaped where it comes from"
	assumesOneSegment   = "the value is one segment, so its slashes are to be escaped"
	assumesSegments     = "the server wants the value's slashes as they are"
	assumesOneLink      = "all of the inner URL is meant as one value"
	assumesURL          = "the text is read as a URL"
	assumesURLElsewhere = "other packages use the text only as a URL"

	assumesReaderDecodesOnce = "the receiver does not decode twice on purpose"
	assumesSenderEncodesOnce = "the sender does not encode twice on purpose"
	assumesPlainReader       = "the receiver wants plain text"
	assumesUsualReader       = "the receiver follows the standards, although this package has a matching decoder"
	assumesUsualSender       = `the sender follows the standards in writing "+" and spaces`
	assumesNoHabit           = "the receiver follows the standards, although this package always escapes this way"
	assumesNoExtraEscapes    = "the receiver does not need the escapes that only this code writes"
	assumesNoTwin            = "nothing checks the URL against another copy of the text"

	assumesEncodedSource = "the text always arrives encoded"
	assumesNoVerbs       = "the text is not meant as a format"
	assumesColon         = "the receiver wants a colon even without a password"
	assumesStoreMeant    = "nothing relies on the URL as it is now"
	assumesAbsoluteBase  = "the first element is always a whole URL"
	assumesConstantSlip  = "the receiver does not want the constant spelled as it is"
)
