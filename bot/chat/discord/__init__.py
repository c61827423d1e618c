"""Leagues on Discord. The way in is `platform.DiscordPlatform`."""
