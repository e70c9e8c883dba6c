//! Whether "he" or "she" can mean someone. This only ever rules a person out.

use super::fits;

const MALE: &str = "mr.|mr|sir|lord|uncle|man|boy|husband|brother|son|father|king|gentleman|aaron|abe|adam|alan|\
    albert|andrew|andy|anthony|arthur|bart|ben|benjamin|bert|bill|billy|bob|bobby|brian|bruce|bruno|carl|carlos|\
    charles|chuck|colin|dan|daniel|dave|david|dennis|don|doug|ed|edward|eric|ethan|felix|frank|fred|gary|george|\
    greg|harry|henry|homer|hugo|ian|isaac|ivan|jack|jacob|jake|james|jason|jeff|jim|joe|john|jon|joseph|josh|ken|\
    kevin|larry|leo|liam|lucas|luke|mark|martin|matt|matthew|michael|mike|ned|nick|noah|oliver|oscar|owen|patrick|\
    paul|pete|peter|phil|ralph|raymond|rex|richard|rob|robert|roger|ron|ryan|samuel|scott|simon|steve|ted|thomas|\
    tim|tom|tony|victor|walter|william|zed|zeke";
const FEMALE: &str = "mrs.|mrs|ms.|ms|miss|lady|aunt|woman|girl|wife|sister|daughter|mother|queen|princess|abigail|\
    ada|alice|amelia|amy|ann|anna|anne|barbara|bella|beth|betty|carla|carol|caroline|cathy|charlotte|chloe|cindy|\
    claire|clara|cleo|daisy|diana|donna|dora|elena|elizabeth|ella|ellen|elsa|emily|emma|eva|eve|fiona|grace|hannah|\
    helen|ida|irene|iris|isabella|jane|janet|jenny|jessica|jill|judy|julia|karen|kate|laura|lily|linda|lisa|lucy|\
    marge|maria|marie|martha|mary|maya|mia|molly|nancy|nina|nora|olga|olivia|paula|peggy|rachel|rita|rosa|rose|\
    ruth|sally|sara|sarah|sophia|sophie|sue|susan|tina|vera|wendy|zoe|zoey";

/// False only if `name`, a common one, is of the other gender than `pronoun`.
pub fn allows(pronoun: &str, name: &str) -> bool {
    let first = name.split(' ').next().unwrap_or(name).to_lowercase();
    match pronoun.to_lowercase().as_str() {
        "he" | "him" | "his" | "himself" => !fits(&first, FEMALE),
        "she" | "her" | "herself" => !fits(&first, MALE),
        _ => true,
    }
}
