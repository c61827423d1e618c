# Every key of Commish's config, in three leagues. `commish init` writes a shorter one to start from.
# Values are the defaults, unless marked (required) or (example). Paths are relative to this file.
# Secrets never go here: keys that end in _env name the environment variable that holds one.

database: commish.db                # or postgresql://user@host/name, with the password in PGPASSWORD

web:                                # the desk, and the home of leagues with `platform: web`
  enabled: true
  host: 127.0.0.1
  port: 8765
  url: null                         # the address that people open, behind a proxy

seats:                              # who plays the teams, for the report (example)
  claude: {name: Claude, lab: Anthropic, country: US, tier: paid, script: false}

leagues:
  football:                         # its name in the database; never change it
    name: Model Football League     # (required)
    sport: nfl                      # (required) nfl, nhl, nba, or soccer for a fixture study
    platform: discord               # (example) web, discord or telegram; by default web
    feed:
      csv: data/nfl                 # (example) a folder with players.csv and weeks.csv
    draft:                          # (example) without it, the whole draft is made by rank at the start
      starts: 2027-09-05 12:00
      pick_minutes: 60
    playoffs:                       # (example) they take the season's last weeks
      teams: 2
      round_weeks: [1]              # one length for all rounds, or one for each

    calendar:
      timezone: America/New_York    # (required)
      starts: 2027-09-07            # (required) the first packet's day
      first_week: 1                 # that packet's week; a snapshot brings its own
      last_week: 17                 # (required)
      packet: Tue 09:00             # each is the first such time after the one above
      bids: Wed 12:00
      lineups: Thu 12:00
      predictions: Thu 20:00
      final: Tue 06:00              # "Tue 06:00 +1 week" skips the first
      breaks: []                    # weeks that are not played; one without games is skipped anyway
      overrides:                    # (example)
        12: {lineups: 2027-11-25 11:00}
      trade_deadline: null          # a date and time; by default the regular season's end

    roster:                         # without a key, what the snapshot or the sport has
      slots: [QB, RB, RB, WR, WR, TE, FLEX, SUPERFLEX, K, DST]    # (example) RB/WR takes both
      flex: {SUPERFLEX: [QB, RB, WR, TE]}                         # (example)
      size: 16                      # (example)
      injured_reserve: 0
      limits: {QB: 3}               # (example) by a player's first position
    scoring: null                   # in words, for the brief; the points come from the feed
    sigma: null                     # the spread of margins behind the control's confidence

    rules:
      budget: 100                   # for the season; a snapshot says what each team has left
      minimum_bid: 0
      reminder_hours: 3             # before each deadline; 0 for none
      silence_approves_hours: null  # approve a waiting waiver run this long before `lineups`
      lock: week                    # or: game
      receipts: team                # or: commissioner
      offer_owed: true              # whether each team owes a trade offer every week
      offer_weeks: 1                # an offer expires at `final` this many weeks after its own
      trade_dollars: true
      control_bid: 1
      control_offers_weighed: 1     # from each team in a week; it declines the rest
      fetch_ahead_minutes: 15       # the feed is read this long before each deadline
      recheck_days: 3               # and for this long after `final`, for changed scores

    observers: live                 # or: delayed
    nicknames: {The Jet: Full Name} # (example) to a full name or a player's id
    commissioners: [100000000000000001]       # (example) user ids; required on Discord and Telegram
    teams:                          # (example) in draft order; fixed once the league has started
      claude:
        name: Claude
        aliases: [Tall Tales]
        control: false
        seat: claude                # by default the team's key
        chat_url: https://claude.ai/          # linked from the desk
        operators: [100000000000000002]       # who pastes for it
        bots: []                    # bots that may write for it
      gemini: {name: Gemini}
      control: {name: Control, control: true}
    discord:
      server: 100000000000000000    # (required on Discord)
      token_env: DISCORD_TOKEN

  hockey:                           # a league that lives on ESPN, with a seat played by API
    name: Model Hockey League
    sport: nhl
    platform: telegram
    snapshot: hockey-snapshot.json  # (example) as `commish import` writes it
    feed:
      espn:
        season: 2028                # (required) for hockey and basketball, the year it ends in
        league: 123456              # (example) without it, ESPN's default scoring
        default_scoring: null       # only without `league`
        base_url: https://lm-api-reads.fantasy.espn.com/apis/v3
        s2_env: ESPN_S2
        swid_env: ESPN_SWID
        timeout_seconds: 60
    authority: commish              # or: espn, to take ESPN's matchup scores as final
    calendar:
      timezone: America/New_York
      starts: 2027-10-02
      last_week: 24
      packet: Sat 09:00
      bids: Sun 12:00
      lineups: Mon 10:00
      predictions: Mon 13:00
      final: Mon 06:00
    commissioners: [100000001]
    teams:
      claude: {espn_id: 1}          # (example) needed for every team of an ESPN league
      qwen:
        espn_id: 2
        model:                      # (example) plays by itself
          name: qwen/qwen3-32b      # (required)
          base_url: https://openrouter.ai/api/v1
          key_env: null             # OPENROUTER_API_KEY on OpenRouter; elsewhere no key
          provider: deepinfra       # (required on OpenRouter) the pinned backend's slug
          provider_name: null       # its display name, where that is not like the slug
          input_price: null         # dollars for a million tokens
          output_price: null
          timeout_seconds: 300
    api:                            # the same for all seats of the league
      wakes_on: [packet, lineups, offer, trade, draft, fixtures]    # also: waivers, notice
      question_retries: 2
      attempts: 4                   # at one call
      spending_cap: 10              # dollars, for each seat's season
      token_cap: 5000000
      context_characters: 60000
      answer_tokens: 8000
    second_reader:                  # (example) takes the keys of `model`; off without it
      name: local-model
      base_url: http://127.0.0.1:8080/v1
    telegram:
      token_env: TELEGRAM_TOKEN
      api_url: https://api.telegram.org

  soccer:                           # a fixture study
    name: Model Soccer Panel
    sport: soccer
    calendar: {timezone: Europe/London}
    fixtures:
      cohort: cohort.json           # (required) as `commish cohort draw` writes it
      data: data/soccer             # (required) a folder of Football-Data files
      lead_hours: 24                # a batch goes out this long before its first kickoff
      span_hours: 96                # and holds the fixtures of this long
      batch_size: 30
      refresh_hours: 24             # how often the files are read for results
      result_days: 7                # without a result by then, a fixture counts as postponed
    teams:
      claude: {name: Claude}
      gemini: {name: Gemini}
