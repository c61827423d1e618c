"""Ordinary words, so that they are not taken for names."""

from parsers.names.folding import plain_words

# Never a name on their own, whatever their case.
GRAMMAR = plain_words(
    """
    a about above accept across actually add after again against ahead all almost along already also although
    always am an and another answer any anyone anything are around as ask at available away back backup be
    because been before behind being below bench best better between bid both bring budget but buy by bye call
    can cancel card cash change choice claim close come commish commissioner condition confidence contingency
    correction could counter cut deal dear decision decline did do does dollar done down draft drop dump each
    easy edge either else empty enough even ever every everyone everything except faab fallback far favorite
    few final finally fine first five fix flex for four free from full further game get give go good goodbye
    got grab great had half hard has have he her here hey hi high him his hmm hold home how however i if in
    incoming injured instead into is it its just keep last later lean least leave left less let like likely
    lineup list lock long look lose loser low main make many match matchup max may maybe me meanwhile message
    might mine minimum monday more most move much must my name need neither net never new next nine no nobody
    none nope nor not note nothing now of off offer oh ok okay old on once one only open option or order other
    otherwise our out outgoing over overall own pass per pick pickup pitch place plan play player please plus
    position prediction priority probability proposal propose put quick rank rather rationale reason receive
    reject release replace reserve result right risk roster round run same say score second see sell send set
    she should side sign since sit six slot so some someone sorry spend spot start starter starting stash
    status stay still stream streamer submit sub such summary sunday sure swap take target team tell ten than
    thank thanks that the their them then there these they think third this those though three through
    thursday to today too top total toss trade true try tuesday turn two under unless until up update upgrade
    upset upside us use value verdict versus very via vs wait waive waiver want was watch way we wednesday
    week well were what when where whether which while who whom whose why will win winner wire with withdraw
    without would yeah yes yet you your friday saturday alright anyway honestly separately bonjour merci
    land snag nab scoop throw ship axe ditch bump slide plug promote demote insert flip raise lower scratch
    respect price chance detail type item bet buck rookie veteran captain coach mr sir king big ol lil saint
    ditto likewise pull yank forget skip trust avoid sit rest dress activate remove stream shop dangle fade
    harder
    """
)

# Names that are ordinary words too. They count with a capital in mid-sentence, or on the team's own roster.
DOUBLES = plain_words(
    """
    baker ball banks bass battle bean bell berry bird bishop black blue bond book boss bowl branch
    bridges brooks brown burden burns bush butler cam cannon carrier castle champagne chase
    church clay coffee cook cousins cross cutter dart day days dean drake drew duke early
    fields fisher flowers ford fox frank frost gay ghost glass golden grant gray green
    gross hall ham hand hawk heart hill holiday hood hope house huff hunt hunter hurts ice jack
    jet joker key knight lamb lance lane law lead little lively loop love lucky major man
    march mark marks mason mass miles mills money moody moon moss nix north nurse page park parks pasta
    patch pierce point pool pop pope porter post power powers price prince quick ray read reed rice
    rich rob rock rose rush rust sands sharp shepherd short simple small smart speed spears star steel
    sterling stone storm story strange strong summers swift tank temple terry tuck wall ward ware waters watts
    weeks wells west white wild wing wise wolf wood woods worthy wright young ant bob monk brook chance coin
    brave buddy deep tall tales sources questions engines routes drama control thousand token twin cited
    case means parent sample shorter stick tip topic norm pat van tee mac amen roman salt strong free
    pack cards bears bills giants stars kings heat magic jazz thunder bucks nets caps blues wolves
    """
)

_ENDINGS = ("ing", "ed", "s", "es", "ly", "d")


def is_ordinary(word: str) -> bool:
    """A word of the grammar, in any of its regular forms."""
    if word in GRAMMAR:
        return True
    stems = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
    return any(len(s) > 2 and (s in GRAMMAR or s + "e" in GRAMMAR or s[:-1] in GRAMMAR) for s in stems)
