# This Korean is model-written and has not been reviewed by a native speaker.
# The words of the kit's demo levels, each under the key that is made of its English. New projects do not get this file.

## The list of levels

playground = 놀이터
ramps-lifts-and-five-rigs = 경사로, 승강기, 다섯 가지 캐릭터
range = 사격장
first-person-targets-against-the-clock = 1인칭: 표적 맞히기 기록 도전
holdout = 방어전
shooter-waves-of-zombies = 슈터: 밀려오는 좀비 떼
valley = 계곡
adventurer-jetpack-blades-and-a-dark-cave = 모험가: 제트팩, 검, 어두운 동굴
run = 질주
side-scroller-jump-slide-and-roll = 횡스크롤: 점프, 슬라이딩, 구르기
ruins = 유적
climber-edges-ladders-water-and-a-small-planet = 등반가: 절벽, 사다리, 물, 작은 행성
keep = 성채
shooter-a-key-a-crate-a-lever-and-an-ambush = 슈터: 열쇠, 상자, 레버, 매복
arena = 투기장
shooter-free-for-all-with-soldiers-or-friends = 슈터: 병사나 친구와 겨루는 개인전
arena-teams = 투기장 팀전
shooter-blue-against-red = 슈터: 파랑 팀 대 빨강 팀

## Heights and distances on signs

n-0-1-m = 0.1 m
n-0-2-m = 0.2 m
n-0-3-m = 0.3 m
n-0-45-m = 0.45 m
n-1-m = 1 m
n-2-m = 2 m
n-4-5-m = 4.5 m
n-5-m = 5 m
n-10-m = 10 m
n-20-m = 20 m
n-30-m = 30 m

## Playground

step-on-a-pad-to-change-rig-ride-the-lift-and-the-ferry-to-the-finish = 패드를 밟으면 캐릭터가 바뀝니다. 승강기와 이동 발판을 타고 결승점까지 가세요.
stairs = 계단
crouch-tunnel = 앉아서 통과
push = 밀기
gap-2-m = 간격 2 m
gap-3-m = 간격 3 m
gap-4-m = 간격 4 m
lift = 승강기
ferry = 이동 발판
turntable = 회전판
adventurer = 모험가
duelist = 검객
explorer = 탐험가
first-person = 1인칭
shooter = 슈터
side-scroller = 횡스크롤
grass = 풀밭
sand = 모래
stone = 돌

## Range

hit-every-target = 표적을 모두 맞히세요
shot-group-10-m = 탄착군, 10 m

## Holdout

hold-out = 끝까지 버티세요
take-the-rocket-launcher = 로켓 발사기 줍기

## Valley, its map and its cave

find-the-headlight-in-the-forest-fly-over-the-chasm-and-enter-the-cave = 숲에서 헤드램프를 찾고, 협곡을 날아서 건너 동굴로 들어가세요
hold-jump-to-fly = 점프를 길게 눌러 비행
village = 마을
meadow = 초원
forest = 숲
chasm = 협곡
desert = 사막
cave = 동굴
light-the-way-and-take-the-great-crystal = 길을 밝히고 거대한 수정을 손에 넣으세요
take-the-crystal = 수정 가져가기

## Run

jump = 점프
jump-twice = 2단 점프
jump-through = 점프로 통과
crouch-at-speed = 달리다가 앉기
roll = 구르기

## Ruins

climb-to-the-planet-and-walk-to-its-far-side = 행성까지 올라가 반대편으로 걸어가세요
hold-crouch-to-dive = 앉기를 길게 눌러 잠수
hold-jump-to-climb = 점프를 길게 눌러 오르기
run-and-jump-to-vault = 달리다가 점프해 뛰어넘기
jump-then-let-go-to-hang = 점프 후 버튼을 놓아 매달리기
jump-from-wall-to-wall = 벽에서 벽으로 점프
crouch-and-jump-to-drop = 앉은 채 점프해 내려가기
walk-up = 걸어 올라가기

## Keep

the-keep = 성채
defeat-the-captain-of-the-keep = 성채의 대장을 쓰러뜨리세요.
gate-key = 성문 열쇠
leave-a-weight = 무거운 것 올려 두기
clear-the-ward = 안뜰의 적 소탕
take-up-the-sword = 검을 드세요
you = 나
halt-the-gate-is-locked-and-i-guard-the-key = 멈추십시오. 성문은 잠겨 있고, 열쇠는 제가 지킵니다.
may-i-see-it = 좀 보여 주시겠어요?
i-left-it-by-the-well-i-guard-it-from-here = 우물가에 두고 왔습니다. 여기서 지키는 중입니다.
mind-the-garrison-they-died-but-they-wont-retire = 수비대를 조심하십시오. 죽고 나서도 은퇴할 생각이 없답니다.
