"""What clubs are called. A line is one club, with Football-Data's name first.

Names after `~` are loose: several clubs share them, or they are ordinary words too. A name in capitals
counts only in capitals.
"""

CLUBS = """
Arsenal, Gunners, ARS
Aston Villa, AVL ~ Villa
Barnsley
Birmingham, Birmingham City, BIR ~ City, Blues
Blackburn, Blackburn Rovers, BLB ~ Rovers
Blackpool
Bolton, Bolton Wanderers ~ Wanderers
Bournemouth, AFC Bournemouth, Cherries, BOU
Bradford, Bradford City ~ City
Brentford, BRE ~ Bees
Brighton, Brighton and Hove Albion, Brighton Hove Albion, Brighton and Hove, Seagulls, BHA ~ Albion
Bristol City ~ Bristol, City, Robins
Bristol Rvs, Bristol Rovers ~ Bristol, Rovers
Burnley, Clarets, BUR
Cambridge, Cambridge United, Cambridge Utd ~ United
Cardiff, Cardiff City ~ City
Charlton, Charlton Athletic, Addicks
Chelsea, CHE ~ Blues
Coventry, Coventry City, Sky Blues, COV ~ City
Crystal Palace, C Palace, CRY ~ Palace, Eagles
Derby, Derby County ~ Rams
Everton, Toffees, EVE ~ Blues
Fulham, Cottagers, FUL
Huddersfield, Huddersfield Town
Hull, Hull City, HUL ~ City, Tigers
Ipswich, Ipswich Town, IPS
Leeds, Leeds United, Leeds Utd, LEE ~ United
Leicester, Leicester City, LEI ~ City, Foxes
Liverpool, LIV ~ Reds
Luton, Luton Town
Man City, Manchester City, Citizens, MCI, MCFC ~ City, Manchester
Man United, Manchester United, Man Utd, Manchester Utd, Man U, Red Devils, MUN, MUFC ~ United, Utd, Manchester
Middlesbrough, Middlesboro, Boro
Millwall
Milton Keynes Dons, MK Dons
Newcastle, Newcastle United, Newcastle Utd, Magpies, NEW ~ United
Norwich, Norwich City, Canaries, NOR ~ City
Nott'm Forest, Nottingham Forest, Notts Forest, Nott Forest, Nottingham, NFO ~ Forest
Notts County
Oxford, Oxford United, Oxford Utd ~ United
Peterboro, Peterborough, Peterborough United ~ United
Plymouth, Plymouth Argyle, Argyle
Portsmouth, Pompey
Preston, Preston North End, PNE
QPR, Queens Park Rangers ~ Rangers
Reading
Rotherham, Rotherham United ~ United
Sheffield United, Sheffield Utd, Sheff United, Sheff Utd, Sheff U, Blades, SHU ~ United, Utd
Sheffield Weds, Sheffield Wednesday, Sheffield Wed, Sheff Wednesday, Sheff Weds, Sheff Wed ~ Wednesday
Southampton, SOU ~ Saints
Stoke, Stoke City, Potters ~ City
Sunderland, Black Cats, SUN
Swansea, Swansea City, Swans ~ City
Tottenham, Tottenham Hotspur, Spurs, TOT
Watford, Hornets, WAT
West Brom, West Bromwich Albion, West Bromwich, Baggies, WBA ~ Albion
West Ham, West Ham United, West Ham Utd, Hammers, WHU ~ United
Wigan, Wigan Athletic
Wolves, Wolverhampton Wanderers, Wolverhampton, WOL ~ Wanderers
Wrexham
Dundee United, Dundee Utd ~ United
Hearts, Heart of Midlothian
Hibernian, Hibs
Ath Bilbao, Athletic Bilbao, Athletic Club, Bilbao ~ Athletic
Ath Madrid, Atletico Madrid, Atletico de Madrid, Atl Madrid, Atletico, Atleti
Barcelona, Barca
Betis, Real Betis ~ Real
Celta, Celta Vigo
Espanol, Espanyol
Real Madrid ~ Real, Madrid
Sociedad, Real Sociedad ~ Real
Vallecano, Rayo Vallecano, Rayo
Bayern Munich, Bayern Munchen, Bayern
Dortmund, Borussia Dortmund, BVB
Ein Frankfurt, Eintracht Frankfurt, Frankfurt
FC Koln, Koln, Cologne
Leverkusen, Bayer Leverkusen
M'gladbach, Borussia Monchengladbach, Monchengladbach, Gladbach
RB Leipzig, Leipzig
Inter, Inter Milan, Internazionale
Juventus, Juve
Milan, AC Milan
Roma, AS Roma
Lyon, Olympique Lyonnais
Marseille, Olympique de Marseille
Paris SG, Paris Saint-Germain, PSG
Sp Lisbon, Sporting Lisbon, Sporting CP ~ Sporting
"""

ORDINARY_WORDS = frozenset({"derby", "reading", "hull", "stoke", "hearts", "nice", "lens", "citizens"})
"""Full names that are a club's only with a capital letter."""
