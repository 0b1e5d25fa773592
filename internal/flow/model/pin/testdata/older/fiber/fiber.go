package fiber

import "github.com/gofiber/fiber/v3"

func Decoding() *fiber.App {
	return fiber.New(fiber.Config{UnescapePath: true}) // want wrongunescape
}

func Send(c fiber.Ctx) error {
	return c.SendFile("files" + c.OriginalURL())
}
