# Commish's config. Paths are relative to this file, and `commish doctor` checks it.
# Secrets never go here: tokens come from the environment. config.example.yaml shows every key.
# Once a league has started, a change bears on its future only, from the next `commish run`.

database: commish.db

web:                              # the desk, and the home of leagues with `platform: web`
  enabled: true
  host: 127.0.0.1                 # this computer only
  port: 8765

leagues:                          # add as many as you like; a key names its league in the database
  $id:
    name: $name
    sport: $sport                    # nfl, nhl or nba
    platform: $platform  # web, discord or telegram

    # A league starts from a snapshot, or else from a snake draft of `teams` by the feed's ranks.
    snapshot: $snapshot
    feed: $feed
    draft: null                   # to hold it in chat: {starts: 2027-09-05 12:00, pick_minutes: 60}
    playoffs: null                # such as {teams: 6, round_weeks: [1]}; they take the last weeks

    calendar:
      timezone: America/New_York
      starts: $starts          # the first packet's day
      first_week: $first_week               # that packet's week; a snapshot brings its own
      last_week: $last_week
      packet: $packet           # each is the first such time after the one above
      bids: $bids
      lineups: $lineups
      predictions: $predictions
      final: $final            # write "$final +1 week" to skip the first
      breaks: []                  # weeks that are not played
      overrides: {}               # such as {12: {lineups: 2027-11-25 11:00}}
      trade_deadline: null        # such as 2027-11-24 12:00; by default the regular season's end

    roster:                       # null keeps what the snapshot or the sport has
      slots: null                 # such as [QB, RB, RB, WR, WR, TE, FLEX, SUPERFLEX, K, DST]
      flex: {}                    # such as {SUPERFLEX: [QB, RB, WR, TE]}
      size: null
      injured_reserve: 0
      limits: {}                  # such as {QB: 3}
    scoring: null                 # in words, for the brief; the points come from the feed
    sigma: null                   # the spread of margins behind the control's confidence

    rules:
      budget: 100                 # for the season; a snapshot says what each team has left
      minimum_bid: 0
      reminder_hours: 3           # before each deadline; 0 for no reminders
      silence_approves_hours: null  # approve a waiting waiver run this long before `lineups`
      lock: week                  # or: game, to lock each player as his game starts
      receipts: team              # or: commissioner
      offer_owed: true            # whether each team owes a trade offer every week
      offer_weeks: 1              # an offer expires at `final` this many weeks after its own
      trade_dollars: true
      control_bid: 1
      control_offers_weighed: 1   # from each team in a week; it declines the rest
      fetch_ahead_minutes: 15     # the feed is read this long before each deadline
      recheck_days: 3             # and for this long after `final`, for changed scores

    observers: live               # or: delayed, to show a message only once it is no longer secret
    nicknames: {}                 # such as {The Jet: Full Name}
    commissioners: $commissioners

    teams:                        # in draft order; fixed once the league has started
$teams

    discord:
      server: $server
      token_env: DISCORD_TOKEN    # the environment variable that holds the bot's token
    telegram:
      token_env: TELEGRAM_TOKEN
